"""Grammatical words, by language. None names a thing, a number or an action worth finding."""

_LISTS = {
    "en": """
        a about after again all also am an and any are as at be because been before being between
        both but by can could did do does doing during each for from had has have having he her here
        hers herself him himself his how i if in into is it its itself just me more most my myself
        no nor not of oh on only or other our ours ourselves s shall she should so some such than
        that the their theirs them themselves then there these they this those through to too uh um
        until us very was we were what when where which while who whom whose why will with would you
        your yours yourself yourselves""",
    "da": """
        af alle at blev blive da de dem den denne der deres det dette dig din du efter eller en er
        et for fra ham han hans har havde have hende hendes her hun hvad hvis hvor i ikke jeg jo kan
        kunne man med men mig min når nu og også om op os på sig sin skal som så til ud var vi vil
        ville være været""",
    "de": """
        aber als also am an auch auf aus bei bin bis bist da dann das dass dem den denn der des dich
        die dies diese dieser dieses dir doch du durch ein eine einem einen einer eines er es euch
        für habe haben hat hatte hier ich ihm ihn ihr ihre im in ist ja kann kein keine man mein
        meine mich mir mit nach nicht noch nun nur ob oder schon sehr sein seine sich sie sind so um
        und uns vom von vor war waren was wenn wer werden wie wir wird wo wurde zu zum zur über""",
    "es": """
        a al algo como con cual cuando de del desde donde el ella ellas ellos en entre era es esa
        ese eso esta este esto estoy está están fue ha han hasta hay he la las le les lo los me mi
        muy más mí ni no nos nosotros o para pero por porque que qué se ser si sin sobre son soy su
        sus sí también te tu tú un una unas unos usted y ya yo él""",
    "fi": """
        ei eivät en et että he hän hänen ja jo joka jos jotka kanssa kuin kun me mikä minun minä
        mitä mutta myös ne niin nyt olen olet oli olla ollut on ovat se sen siis sinä sitten sitä
        tai te tuo tämä tämän vaan vai vain""",
    "fr": """
        a ai as au aussi aux avait avec avez avons c ce cela ces cet cette comme d dans de des donc
        du elle elles en es est et eux il ils j je l la le les leur leurs lui m ma mais me mes moi
        mon n ne nos notre nous on ont ou où par pas plus pour qu que qui quoi s sa se ses si sont
        suis sur t ta te tes toi très tu un une vos votre vous y à ça était êtes être""",
    "it": """
        a ad agli ai al alla alle anche c che chi ci come con d da dal dalla degli dei del dell
        della delle di e ed era gli ha hai hanno ho i il in io l la le lei lo loro lui ma me mi mia
        mio ne nel nella noi non o per perché più quella quello questa questo se si siamo sono su
        sua sul sulla suo te ti tra tu un una uno vi voi è""",
    "nl": """
        aan al als ben bij daar dan dat de deze die dit door dus een en er geen haar had heb hebben
        heeft hem het hier hij hoe hun ik in is ja je jij kan maar me met mij mijn naar niet nog nu
        of om omdat ons ook op over te toch tot u uit van voor waren was wat we wel werd wie wij
        wordt zal ze zich zij zijn zo zou""",
    "no": """
        alle at av ble bli da de deg dem den denne der det dette din du eller en er et etter for fra
        ha hadde ham han hans har henne her hun hva hvis hvor i ikke jeg kan kunne med meg men min
        når nå og også om opp oss på seg sin skal som så til ut var ved vi vil ville være vært å""",
    "pt": """
        a ao aos as até com como da das de dela dele do dos e ela elas ele eles em entre era essa
        esse esta este estou está eu foi há isso isto já lhe mais mas me meu minha muito na nas nem
        no nos não nós o os ou para pela pelo por porque quando que quem se sem ser seu sua são só
        também te tem um uma você à é""",
    "ru": """
        а без бы был была были было быть в вам вас во вот все вы где да для до его ее если есть еще
        ещё её же за и из или им их к как когда кто ли меня мне мой мы на нам нас не нет ни но ну о
        об он она они оно от по при с со так там тебе тебя то только тоже ты у уже чем что чтобы эта
        эти это этот я""",
    "sv": """
        alla att av blev bli de dem den denna det detta dig din du där då efter eller en ett från
        för ha hade han hans har henne hon honom hur här i inte jag ju kan kunde man med men mig min
        ni nu när och också om oss på sig sin ska skulle som så till ut vad var vara varit vi vid
        än är""",
}

STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}
