# A study, as in section 3.2 of the VIRE paper. Only the name and the topics are needed.
name: Words or no words

# The topics: a set (see `vire topics import`), with ids from it under `topics` and `practice`...
# topic_set: my-topics
# ...or written here.
topics:
  - Shots of a dog
  - Shots of somebody cooking
  - Shots of a car on a road
  - Shots of people playing a ball game
practice:
  - Shots of somebody singing

variants:
  - A # the paper's tools, with no lexical search and no transcript shown
  - B # the paper's tools
  # - full
  # - name: no-browser
  #   preset: full
  #   disable: [browsing]

participants: 8 # or labels: [Ada, Grace]
time_limit: 12 # minutes for each topic; or 12:30, or 90 s
strict: yes # with no, late answers are taken and marked
break: 10 # minutes, between variants
# topics_each: 12
# folders: [/footage/news] # by default, the whole library

instructions: |
  You will be given topics, one at a time. For each, find shots that fit it and add them to your
  answers, with the best first. A topic's clock starts when you open it.

questionnaire:
  - text: The system was easy to use.
    each_variant: yes
  - text: How often do you search video?
    choices: [Never, Monthly, Weekly, Daily]
  - text: What helped you most, and what got in your way?
    kind: text
    optional: yes
