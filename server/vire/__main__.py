from vire.cli.main import main

main()
