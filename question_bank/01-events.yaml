id: bayes-tutor
title: Events and independence
topics:
  events:
    title: Events and independence
    warm_up: true
    lesson: |
      An event is something that happens or does not. Its probability, P, runs from 0 (never) to
      1 (always). When all outcomes are equally likely, count: 2 of a die's 6 faces are above 4, so
      that has probability 2/6. Two dice have 6 × 6 = 36 outcomes.

      Three rules do most of the rest.

          not   P(not A) = 1 − P(A)
          or    P(A or B) = P(A) + P(B) − P(A and B)
          and   P(A and B) = P(A) × P(B), if they are independent

      "A or B" means at least one of them. Adding counts the overlap twice, so it comes off once.
      Its opposite is "neither", which is one of De Morgan's laws.

      Events are **independent** if one tells you nothing about the other, as with two dice. They are
      **disjoint** if they cannot both happen, so that P(A and B) = 0.

      For "at least one", it is often quickest to find the chance of none, and take it from 1.

questions:
  - id: out-of-the-dungeon
    topic: events
    source: Original
    story: In a board game you roll a red die and a blue die. Each is fair, with faces numbered 1 to {sides}.
    values:
      game:
        - {sides: 6, need: 5}
        - {sides: 8, need: 6}
        - {sides: 10, need: 8}
        - {sides: 8, need: 7}
        - {sides: 10, need: 7}
        - {sides: 6, need: 3}
    model:
      variables:
        red: {from: 1, to: sides}
        blue: {from: 1, to: sides}
    labels:
      red: {name: the red die, is: "the red die shows {red}"}
      blue: {name: the blue die, is: "the blue die shows {blue}"}
    parts:
      - ask: What is the probability that the red die shows {need} or more?
        answer: P(red >= need)
      - ask: What is the probability that both dice show {need} or more?
        answer: P(red >= need and blue >= need)
      - ask: What is the probability that at least one of them shows {need} or more?
        answer: P(red >= need or blue >= need)

  - id: tea-or-toast
    topic: events
    source: Original; the figures are invented
    story: |
      At a hotel breakfast, {drink:%} of guests take tea, {eat:%} take toast, and {both:%} take both.
      You pick a guest at random.
    values:
      drink: [0.6, 0.55, 0.7]
      eat: [0.45, 0.35]
      both: [0.3, 0.28, 0.22]
    model:
      events: [tea, toast]
      facts:
        - P(tea) = drink
        - P(toast) = eat
        - P(tea and toast) = both
    labels:
      tea: {is: the guest takes tea}
      not tea: {is: the guest takes no tea}
      toast: {is: the guest takes toast}
      not toast: {is: the guest takes no toast}
    parts:
      - ask: What is the probability that they take no tea?
        answer: P(not tea)
      - ask: What is the probability that they take tea or toast, or both?
        answer: P(tea or toast)
      - ask: What is the probability that they take neither?
        answer: P(not tea and not toast)

  - id: cut-the-pack
    topic: events
    source: Original
    story: |
      A pack has 52 cards: 13 ranks in each of four suits, one of which is hearts. Count the ace as
      rank 1 and the king as rank 13. You draw one card at random.
    values:
      top: [3, 4, 5, 6]
    model:
      variables:
        suit: [hearts, diamonds, clubs, spades]
        rank: {from: 1, to: 13}
    labels:
      suit: the suit
      suit = hearts: {name: heart, is: the card is a heart}
      rank: {name: the rank, is: "its rank is {rank}"}
    parts:
      - ask: What is the probability that it is a heart of rank {top} or lower?
        answer: P(hearts and rank <= top)
      - ask: What is the probability that it is a heart, or of rank {top} or lower, or both?
        answer: P(hearts or rank <= top)
        explanation: The {top} low hearts are in both groups, and must be counted only once.

  - id: two-alarm-clocks
    topic: events
    source: Original; the figures are invented
    story: |
      Before an exam you set two alarms. Your phone rings with probability {sure}, and an old clock
      rings with probability {shaky}. They are independent.
    values:
      sure: [0.9, 0.95, 0.85]
      shaky: [0.7, 0.6, 0.8]
    model:
      events: [phone, clock]
      facts:
        - P(phone) = sure
        - P(clock) = shaky
        - independent(phone, clock)
    labels:
      phone: {is: the phone rings}
      not phone: {is: the phone is silent}
      clock: {is: the clock rings}
      not clock: {is: the clock is silent}
    parts:
      - ask: What is the probability that both ring?
        answer: P(phone and clock)
      - ask: What is the probability that at least one rings?
        answer: P(phone or clock)

  - id: disjoint-or-independent
    kind: concept
    topic: events
    skills: [multiplication, addition-law]
    source: Original; the figures are invented
    story: |
      A raffle has one winner. Ali holds {his:%} of the tickets, and Bea holds another {hers:%}.
    values:
      his: [0.2, 0.1, 0.4]
      hers: [0.3, 0.25]
    parts:
      - ask: Which of these are true of the events "Ali wins" and "Bea wins"?
        select: all
        shuffle: true
        choices:
          - text: They are disjoint
            correct: true
            feedback: There is one winner, so they cannot both happen.
          - text: They are independent
            feedback: If you hear that Ali won, you know that Bea did not. One tells you a lot about the other.
          - text: The chance that one or other wins is {his + hers:%}
            correct: true
            feedback: There is no overlap to take off, so the chances simply add.
          - text: The chance that both win is {his * hers:%}
            feedback: Chances multiply only for independent events. Both cannot win.
        hints:
          - Suppose you hear that Ali has won. What is Bea's chance now?
        explanation: Disjoint is not the same as independent. Disjoint events rule each other out, which is as dependent as can be.

  - id: bike-check
    topic: events
    source: Original; the figures are invented
    story: |
      In a check of school bikes, {stop:%} have bad brakes and {see:%} have bad lights. In all,
      {stop + see - overlap:%} have at least one of these faults.
    values:
      faults:
        - {stop: 0.2, see: 0.3, overlap: 0.14}
        - {stop: 0.25, see: 0.4, overlap: 0.18}
        - {stop: 0.3, see: 0.4, overlap: 0.05}
        - {stop: 0.15, see: 0.4, overlap: 0.11}
    model:
      events: [brakes, lights]
      facts:
        - P(brakes) = stop
        - P(lights) = see
        - P(brakes or lights) = stop + see - overlap
    labels:
      brakes: {is: the brakes are bad}
      not brakes: {is: the brakes are good}
      lights: {is: the lights are bad}
      not lights: {is: the lights are good}
    parts:
      - ask: What is the probability that a bike has both faults?
        answer: P(brakes and lights)
      - ask: Are the two faults independent?
        skills: multiplication
        shuffle: true
        choices:
          - text: Yes, as brakes and lights are separate parts
            feedback: Separate parts can still share a careless owner. The numbers decide it.
          - text: No, they come together too often for that
            correct: overlap > stop * see
            feedback: Independent faults would come together on {stop * see:%} of bikes.
          - text: No, they come together too seldom for that
            correct: overlap < stop * see
            feedback: Independent faults would come together on {stop * see:%} of bikes.
        hints:
          - Multiply the two chances, and compare that with the chance of both.
        explanation: Independence is something to check or to be told. It cannot be assumed.

  - id: winter-forecast
    kind: concept
    topic: events
    skills: multiplication
    source: The conjunction fallacy of Tversky and Kahneman; the story is invented
    story: A town's power lines are old, and its winter storms are getting worse.
    parts:
      - ask: Which of these is the most probable next winter?
        shuffle: true
        choices:
          - text: The town has a power cut at some point
            correct: true
          - text: A storm fells a line and cuts the power
            feedback: That is a convincing story, but it is only one of the ways to have a power cut.
          - text: An old line fails and cuts the power
            feedback: Whenever that happens, another of the choices happens too.
        hints:
          - Does any one of these happen every time that either of the others does?
        explanation: '"A and B" can never be more probable than A alone. Detail makes a story easier to believe, and less likely.'

  - id: same-birth-month
    kind: board
    topic: events
    skills: [complement, all-outcomes]
    source: The birthday problem, with months
    story: |
      There are {people} people in a lift. Take each one's birth month to be equally likely to be any of
      the 12, independently of the others.
    values:
      people: [5, 4, 6]
    parts:
      - ask: What is the probability that at least two of them share a birth month?
        answer: 1 - (12! / (12 - people)!) / 12^people
        as: probability
        guess: true
        hints:
          - There are many ways to have a match. Start with the opposite, that all the months differ.
          - For all to differ, the first person has 12 months to pick from, the second has 11, and so on.
          - Divide that count by the number of all lists of {people} months. Then take the result from 1.
        steps:
          - ask: In how many ways can the {people} people have months, with repeats allowed?
            answer: 12^people
          - ask: In how many of those are all the months different?
            answer: 12! / (12 - people)!
          - ask: So what is the probability that all the months are different?
            answer: (12! / (12 - people)!) / 12^people
        mistakes:
          - id: complement
            answer: (12! / (12 - people)!) / 12^people
            feedback: That matches the chance that all the months differ. We want the opposite.
          - id: matching-one-person
            answer: 1 - (11/12)^(people - 1)
            feedback: That matches the chance that someone shares one particular person's month. Any pair will do.
        explanation: |
          Of {12^people:,} lists of months, {12! / (12 - people)!:,} have no repeat. A match is likelier than it
          feels, because {people} people make {C(people, 2)} pairs.
