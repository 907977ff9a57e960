id: bayes-tutor
title: Networks
topics:
  networks:
    title: Networks and explaining away
    lesson: |
      A network draws an arrow from each cause to what it directly affects, and gives the chance
      of each event for every state of its direct causes. Take frost → ice → delay.

      - For one full path, multiply along the arrows. This is the **chain rule**: P(frost) × P(ice | frost) × P(delay | ice).
      - For a delay by any path, add up all the paths that end in one.
      - To reason backwards, take the paths that fit the news, and find the share of them that you want.

      News travels both ways along an arrow. Two effects of one cause are news about each other,
      until the cause is known. So they are not separate pieces of evidence for anything further back.

      Two causes of one effect behave the other way round. They may be independent at first. But
      once the effect is seen, finding one cause makes the other less likely. This is **explaining away**.

questions:
  - id: frost-on-the-line
    topic: networks
    source: Original; the figures are invented
    story: |
      There is frost on {frosty:%} of winter mornings. A railway's points then ice up {icing:%} of
      the time, and never otherwise. The first train is late on {held:%} of mornings with iced
      points, and on {usual:%} of the rest. Frost affects the train only through the points.

          frost → ice → late
    values:
      frosty: [0.3, 0.2, 0.4]
      icing: [0.6, 0.4, 0.25]
      held: [0.8, 0.7, 0.9]
      usual: [0.1, 0.05]
    model:
      variables:
        frost: Bernoulli(frosty)
        ice: Bernoulli(icing if frost else 0)
        late: Bernoulli(held if ice else usual)
    labels:
      frost: {is: there is frost}
      not frost: {is: there is no frost}
      ice: {is: the points are iced}
      not ice: {is: the points are clear}
      late: {is: the train is late}
      not late: {is: the train is on time}
    parts:
      - ask: What is the probability of frost, iced points and a late train, all on one morning?
        answer: P(frost and ice and late)
      - ask: There is frost. What is the probability that the train is late?
        answer: P(late | frost)
        explanation: A frosty morning has two paths to a late train, one with iced points and one with clear ones.
      - ask: On another morning you know only that the train is late. What is the probability of frost?
        answer: P(frost | late)
        explanation: The arrows show what causes what. News can still travel against them.

  - id: fever-and-rash
    topic: networks
    source: Original; the figures are invented
    story: |
      Of the children at a clinic, {infected:%} have a virus. It can cause a fever and a rash, which
      are independent once you know whether the child has it.

      | Child         | Fever           | Rash           |
      |---------------|----------------:|---------------:|
      | With virus    | {hot:%}         | {spotty:%}     |
      | Without virus | {hot_anyway:%}  | {spotty_anyway:%} |
    values:
      infected: [0.2, 0.25, 0.3]
      hot: [0.9, 0.8]
      hot_anyway: [0.15, 0.1]
      spotty: [0.6, 0.7]
      spotty_anyway: [0.05, 0.02]
    model:
      variables:
        virus: Bernoulli(infected)
        fever: Bernoulli(hot if virus else hot_anyway)
        rash: Bernoulli(spotty if virus else spotty_anyway)
    labels:
      virus: {is: the child has the virus}
      not virus: {is: the child does not have the virus}
      fever: {is: the child has a fever}
      not fever: {is: the child has no fever}
      rash: {is: the child has a rash}
      not rash: {is: the child has no rash}
    parts:
      - ask: A child has a fever. What is the probability that they have the virus?
        answer: P(virus | fever)
      - ask: What is the probability that this child also has a rash?
        answer: P(rash | fever)
        explanation: |
          Among all the children it is only {P(rash):%}. A fever does not cause a rash, but it is
          news of the virus, which does.
      - ask: A swab now shows for certain that this child has the virus. What is the probability of a rash?
        answer: P(rash | fever, virus)
        explanation: Once the common cause is known, the fever has nothing left to tell you.

  - id: two-ways-to-a-scholarship
    topic: networks
    skills: explaining-away
    source: Berkson's paradox; the story and the figures are invented
    story: |
      Of a school's applicants, {musical:%} excel at music and, independently, {sporty:%} excel at
      sport. Everyone who excels at either gets a scholarship, and nobody else does.
    values:
      musical: [0.1, 0.15, 0.05]
      sporty: [0.2, 0.25, 0.3]
    model:
      variables:
        music: Bernoulli(musical)
        sport: Bernoulli(sporty)
        scholarship: music or sport
    labels:
      music: {is: Noor excels at music}
      not music: {is: Noor does not excel at music}
      sport: {is: Noor excels at sport}
      not sport: {is: Noor does not excel at sport}
      scholarship: {is: Noor has a scholarship}
      not scholarship: {is: Noor has no scholarship}
    parts:
      - ask: Noor has a scholarship. What is the probability that she excels at music?
        answer: P(music | scholarship)
      - ask: You then learn that she excels at sport. Now what is the probability that she excels at music?
        answer: P(music | scholarship, sport)
        allow: prior
        explanation: |
          Sport alone guarantees the scholarship, so it is no longer any evidence of music. Among
          the scholars the two talents seem to avoid each other, though they are independent.

  - id: damp-ceiling
    topic: networks
    skills: explaining-away
    source: Original; the figures are invented
    story: |
      In one street, {roofs:%} of houses have a cracked roof and, independently, {pipes:%} have a
      leaking pipe. The chance of a damp ceiling depends on both.

      | Fault     | Damp ceiling |
      |-----------|-------------:|
      | Both      | 95%          |
      | Roof only | {by_roof:%}  |
      | Pipe only | {by_pipe:%}  |
      | Neither   | 1%           |
    values:
      roofs: [0.1, 0.15, 0.2]
      pipes: [0.05, 0.04, 0.08]
      by_roof: [0.7, 0.6]
      by_pipe: [0.8, 0.75]
    model:
      variables:
        roof: Bernoulli(roofs)
        pipe: Bernoulli(pipes)
        damp:
          when:
            roof and pipe: Bernoulli(0.95)
            roof: Bernoulli(by_roof)
            pipe: Bernoulli(by_pipe)
            else: Bernoulli(0.01)
    labels:
      roof: {is: the roof is cracked}
      not roof: {is: the roof is sound}
      pipe: {is: a pipe leaks}
      not pipe: {is: no pipe leaks}
      damp: {is: the ceiling is damp}
      not damp: {is: the ceiling is dry}
    parts:
      - ask: What is the probability that a house has a damp ceiling?
        answer: P(damp)
      - ask: Your ceiling is damp. What is the probability that your roof is cracked?
        answer: P(roof | damp)
      - ask: A plumber then finds a leaking pipe. Now what is the probability that the roof is cracked?
        answer: P(roof | damp, pipe)
        guess: true
        explanation: |
          The pipe explains the damp away, and the roof falls most of the way back to its prior of
          {roofs:%}. Nobody has been near the roof.

  - id: which-news-matters
    kind: concept
    topic: networks
    skills: explaining-away
    source: Original
    story: |
      A flat battery and an empty tank are independent, and either can stop a car from starting.
      A flat battery can also silence the radio. There are no other links.

          tank → start ← battery → radio
    parts:
      - ask: You know nothing yet. Which of these would change the chance that the battery is flat?
        select: all
        shuffle: true
        choices:
          - text: The radio is silent
            correct: true
            feedback: An effect is news of its cause.
          - text: The car will not start
            correct: true
            feedback: A flat battery is one way for that to happen, so it becomes likelier.
          - text: The tank is empty
            feedback: Two causes stay independent while nothing is known of their shared effect.
        hints:
          - News can run against an arrow. Which of the three are effects of the battery?
        explanation: Both of the battery's effects are evidence about it. The tank, by itself, is not.
      - ask: The car will not start, and then you find the tank empty. What does that find do to the chance of a silent radio?
        shuffle: true
        choices:
          - text: It lowers it, as the battery is now less suspect
            correct: true
          - text: It raises it, as one fault suggests another
            feedback: The two faults are independent. Think what the empty tank does to the need for a flat battery.
          - text: Nothing, as the tank has no arrow to the radio
            feedback: That held before the car failed to start. Now the tank and the battery are rival explanations.
        hints:
          - Go one step at a time. What does the empty tank do to the chance of a flat battery?
        explanation: The empty tank explains the failure away. So a flat battery is less likely, and so is its other effect.

  - id: two-neighbours-one-alarm
    topic: networks
    source: After Judea Pearl's burglar alarm network; the figures are invented
    story: |
      While you are away, the chance of a burglary is {risk:%}. Your alarm sounds in {caught:%} of
      burglaries, and has a {jumpy:%} chance of sounding without one. If it sounds, Ann and Raj
      each text you with probability {alert:%}, independently. If it does not, neither texts.

          burglary → alarm → Ann, Raj
    values:
      risk: [0.02, 0.01, 0.04]
      caught: [0.9, 0.95]
      jumpy: [0.05, 0.1]
      alert: [0.8, 0.7, 0.6]
    model:
      variables:
        burglary: Bernoulli(risk)
        alarm: Bernoulli(caught if burglary else jumpy)
        Ann: Bernoulli(alert if alarm else 0)
        Raj: Bernoulli(alert if alarm else 0)
    labels:
      burglary: {is: there is a burglary}
      not burglary: {is: there is no burglary}
      alarm: {is: the alarm sounds}
      not alarm: {is: the alarm is silent}
      Ann: {is: Ann texts}
      not Ann: {is: Ann does not text}
      Raj: {is: Raj texts}
      not Raj: {is: Raj does not text}
    parts:
      - ask: Ann texts. What is the probability of a burglary?
        answer: P(burglary | Ann)
      - ask: Raj texts too. Now what is the probability of a burglary?
        answer: P(burglary | Ann, Raj)
        guess: true
        explanation: |
          It has not moved. Ann's text already proved that the alarm sounded, and Raj knows nothing
          more than that. Two reports of one alarm are one piece of evidence.
