id: bayes-tutor
title: Bayes' theorem
topics:
  bayes-theorem:
    title: Bayes' theorem
    lesson: |
      You know how likely some data D is under each hypothesis H. Bayes' theorem turns that round:

          P(H | D) = P(H) × P(D | H) ÷ P(D)

      An update table does it in steps. Jo is late; did she take the bus?

                prior  likelihood  numerator  posterior
          bus    0.3      0.2        0.06       6/13
          walk   0.7      0.1        0.07       7/13
          total                      0.13

      The prior is how likely a row was before the news, and the likelihood is how likely that row
      makes the news. Multiply them for each numerator, and add those to get P(D). A row's share of
      that total is its posterior.

      The rows must be a partition: exactly one of them is true. The news never gets a row.

questions:
  - id: suppliers
    topic: bayes-theorem
    source: The two suppliers in the slides "Bayes' Theorem, an extension of conditional probability"
    story: |
      A workshop buys {share:%} of its parts from one supplier and the rest from a second. Of the
      first supplier's parts {first_bad:%} are bad, and of the second's {second_bad:%}. They all go
      into the same bin.
    values:
      share: [0.65, 0.75, 0.6, 0.85]
      first_bad: [0.02, 0.01, 0.03]
      second_bad: [0.05, 0.08, 0.06]
    model:
      prior: {first: share, second: rest}
      likelihood:
        bad: {first: first_bad, second: second_bad}
        good: rest
    labels:
      all: {who: parts}
      first: {is: the part came from the first supplier, who: the first supplier's parts, does: come from the first supplier}
      second: {is: the part came from the second supplier, who: the second supplier's parts, does: come from the second supplier}
      bad: {is: the part is bad, who: bad parts, does: are bad}
      good: {is: the part is good, who: good parts, does: are good}
    parts:
      - ask: What is the probability that a part from the bin is bad?
        answer: P(bad)
        expect: 61/2000
      - ask: A part turns out to be bad. What is the probability that it came from the first supplier?
        answer: P(first | bad)
        expect: 26/61
        explanation: |
          The first supplier sends {share:%} of the parts but only {P(first | bad):%} of the bad
          ones, because its parts fail less often.

  - id: prior-news-posterior
    kind: concept
    topic: bayes-theorem
    skills: [read-prior, read-likelihood]
    source: Original; the figures are invented
    story: |
      A mechanic knows that 10% of the cars brought in have a worn belt. A worn belt squeals 80% of
      the time, and other cars squeal 5% of the time. Hearing a car squeal, she puts the chance of a
      worn belt at 64%.
    parts:
      - ask: Which is her prior for a worn belt?
        choices:
          - text: 5%
            feedback: That is how often cars with a sound belt squeal. It is a chance of the noise, not of the fault.
          - text: 10%
            correct: true
          - text: 64%
            feedback: She reached that only after she had listened.
          - text: 80%
            feedback: That supposes the belt is worn, and says how likely a squeal would be.
        hints:
          - What would she have said about the belt before the engine was started?
        explanation: The prior, 10%, meets new information, the squeal, and becomes the posterior, 64%.
      - ask: Which is the likelihood of the squeal under the hypothesis of a worn belt?
        choices:
          - text: 5%
            feedback: That is a likelihood, but under the other hypothesis.
          - text: 10%
            feedback: That is how common the fault is. It does not mention the squeal.
          - text: 64%
            feedback: In everyday speech that is "the likelihood of a worn belt". Here the word means a chance of the data.
          - text: 80%
            correct: true
        hints:
          - A likelihood takes a hypothesis as true, and asks how probable the data would be.
        explanation: The likelihood is P(squeal | worn). The posterior, P(worn | squeal), has the same two events the other way round.

  - id: bird-at-the-feeder
    topic: bayes-theorem
    source: Original; the figures are invented
    story: |
      Two kinds of small brown bird visit a garden, and they look alike. Of the visitors
      {marsh_share:%} are marsh tits, and the rest are willow tits. Suppose that a pale spot on the
      bill shows on {marsh_spot:%} of marsh tits and on {willow_spot:%} of willow tits.
    values:
      marsh_share: [0.6, 0.7, 0.4]
      marsh_spot: [0.9, 0.8]
      willow_spot: [0.15, 0.1, 0.25]
    model:
      prior: {marsh: marsh_share, willow: rest}
      likelihood:
        spot: {marsh: marsh_spot, willow: willow_spot}
        no_spot: rest
    labels:
      all: {who: birds}
      marsh: {is: the bird is a marsh tit, who: marsh tits, does: are marsh tits}
      willow: {is: the bird is a willow tit, who: willow tits, does: are willow tits}
      spot: {is: the bird has the spot, who: birds with the spot, does: have the spot}
      no_spot: {is: the bird has no spot, who: birds with no spot, does: have no spot}
    parts:
      - ask: A bird has the spot. Fill in the update table.
        table: spot
      - ask: Another bird clearly has no spot. What is the probability that it is a marsh tit?
        answer: P(marsh | no_spot)
        explanation: A missing sign is data too. It gets a table of its own, with the chances of no spot as likelihoods.
        mistakes:
          - id: complement-of-the-condition
            answer: 1 - P(marsh | spot)
            feedback: That matches 1 minus the posterior for a bird with the spot. This is different data, so it needs new likelihoods.

  - id: checking-a-table
    kind: concept
    topic: bayes-theorem
    skills: bayes
    source: Original
    story: A friend asks you to check an update table with three hypotheses.
    parts:
      - ask: Which columns must each add up to 1?
        choices:
          - text: Prior and posterior
            correct: true
          - text: Prior and likelihood
            feedback: Each likelihood supposes a different hypothesis. All three could be 0.9.
          - text: Numerator and posterior
            feedback: The numerators add up to the probability of the data, which is seldom certain.
          - text: All four of them
            feedback: If the numerators always added up to 1, there would be no need to divide by their total.
        hints:
          - Exactly one hypothesis is true. Which columns say how likely each one is to be that one?
        explanation: Priors and posteriors both share out all our belief among the hypotheses, before and after the data.
      - ask: All three likelihoods turn out to be 0.4. What are the posteriors?
        choices:
          - text: They are all one third
            feedback: That would throw away what was known before. Do the numerators come out equal?
          - text: They are 0.4 times the priors
            feedback: Those are the numerators. There is one step to go.
          - text: They equal the priors
            correct: true
          - text: They are all 0.4
            feedback: Three posteriors of 0.4 would add up to more than 1.
        hints:
          - Try priors of 0.5, 0.3 and 0.2, and work the table through.
        explanation: The 0.4 is in every numerator and in the total, so it cancels. Data that every hypothesis expects equally teaches nothing.

  - id: late-for-work
    topic: bayes-theorem
    source: The commuter in the slides "Bayes' Theorem, an extension of conditional probability"
    story: |
      Bob gets to work by car, bus or train. He is late on {by_car:%} of his car journeys,
      {by_bus:%} of his bus journeys and {by_train:%} of his train journeys. His manager has no idea
      how he travels, and takes the three to be equally likely. Today Bob is late.
    values:
      by_car: [0.5, 0.4, 0.6]
      by_bus: [0.2, 0.25, 0.15]
      by_train: [0.01, 0.05, 0.1]
    model:
      prior: [car, bus, train]
      likelihood:
        late: {car: by_car, bus: by_bus, train: by_train}
        on_time: rest
    labels:
      all: {who: journeys}
      car: {is: Bob came by car, who: car journeys, does: are by car}
      bus: {is: Bob came by bus, who: bus journeys, does: are by bus}
      train: {is: Bob came by train, who: train journeys, does: are by train}
      not car: {is: Bob did not come by car, who: journeys by bus or train, does: are not by car}
      late: {is: Bob is late, who: late journeys, does: end late}
      on_time: {is: Bob is on time, who: punctual journeys, does: end on time}
    parts:
      - ask: What probability should his manager now give to the car?
        answer: P(car | late)
        expect: 50/71
        hints:
          - With three ways to travel and no reason to favour one, what is each prior?
        explanation: With equal priors, each posterior is just that row's share of the likelihoods.
      - ask: The next day she starts afresh, and Bob is on time. Fill in her update table.
        table: on_time

  - id: naming-the-hypotheses
    kind: concept
    topic: bayes-theorem
    skills: choosing-hypotheses
    source: Original; the figures are invented
    story: |
      A crate holds six batteries that look the same: three fresh, two half used and one nearly
      flat. You put one, picked at random, in a torch. The beam is dim, and you wonder which kind
      you took.
    parts:
      - ask: What should the rows of your update table be?
        choices:
          - text: Dim beam; bright beam
            feedback: You have seen the beam, so it is the data. The rows are for what you cannot see.
          - text: Half used; nearly flat
            feedback: Those seem the likely culprits, but ruling a row down is the job of the likelihoods.
          - text: Fresh; half used; nearly flat; dim beam
            feedback: A battery can be half used and give a dim beam. Rows must not overlap.
          - text: Fresh; half used; nearly flat
            correct: true
        hints:
          - The hypotheses are the possible answers to what you are wondering. Exactly one must be true.
        explanation: The unknown is the kind of battery, so each kind gets a row. The dim beam is the data.
      - ask: What is the prior probability that the battery is fresh?
        answer: 3/6
        as: probability
        hints:
          - Forget the beam. Each of the six batteries was as likely to be picked as any other.
        steps:
          - ask: How many batteries could you have picked?
            answer: 6
          - ask: How many of them are fresh?
            answer: 3
        explanation: Three of the six are fresh. The other priors are 2/6 and 1/6.
        mistakes:
          - id: base-rate-neglect
            answer: 1/3
            feedback: That matches making the three kinds equally likely. The crate holds more of some than of others.

  - id: wedding
    topic: bayes-theorem
    source: The desert wedding in the slides "Bayes' Theorem, an extension of conditional probability"
    story: |
      Marie has planned an open-air wedding in a place where it rains on {wet_days} days of the 365
      in a year. The local forecast calls for rain ahead of {hit:%} of the rainy days, and ahead of
      {false_alarm:%} of the dry ones. For her wedding day, it calls for rain.
    values:
      wet_days: [5, 10, 15, 20]
      hit: [0.9, 0.8, 0.85]
      false_alarm: [0.1, 0.15, 0.08]
    model:
      prior: {rain: wet_days / 365, dry: rest}
      likelihood:
        rain_forecast: {rain: hit, dry: false_alarm}
        dry_forecast: rest
    labels:
      all: {who: days}
      rain: {is: it rains, who: rainy days, does: are rainy}
      dry: {is: it stays dry, who: dry days, does: stay dry}
      rain_forecast: {is: rain is forecast, who: days with rain forecast, does: have rain forecast}
      dry_forecast: {is: no rain is forecast, who: days with no rain forecast, does: have no rain forecast}
    parts:
      - ask: What is the probability that it rains on the day?
        answer: P(rain | rain_forecast)
        guess: true
        expect: 1/9
        allow: evidence  # the lecture's numbers put P(rain forecast) at 0.111 too
        explanation: |
          In an average year rain is forecast for {wet_days * hit} rainy days and for
          {(365 - wet_days) * false_alarm} dry ones. The forecast raises the chance of rain, but a dry
          wedding is still the better bet.

  - id: blood-test
    topic: bayes-theorem
    skills: base-rates
    source: The blood test in the slides "Bayes' Theorem, an extension of conditional probability"
    story: |
      A blood test is offered to everyone in a region where {prevalence:%} of people have a certain
      disease. It comes back positive for {catches:%} of those who have the disease, and for
      {false_alarm:%} of those who do not.
    values:
      prevalence: [0.005, 0.002, 0.01, 0.02]
      catches: [0.99, 0.96, 0.98]
      false_alarm: [0.05, 0.06, 0.08]
    model:
      prior: {sick: prevalence, healthy: rest}
      likelihood:
        positive: {sick: catches, healthy: false_alarm}
        negative: rest
    labels:
      all: {who: people}
      sick: {is: the person has the disease, who: people with the disease, does: have the disease}
      healthy: {is: the person is healthy, who: healthy people, does: are healthy}
      positive: {is: the test is positive, who: people who test positive, does: test positive}
      negative: {is: the test is negative, who: people who test negative, does: test negative}
    parts:
      - ask: Someone tests positive. What is the probability that they have the disease?
        answer: P(sick | positive)
        guess: true
        expect: 99/1094
      - ask: The test is usually right, and yet most of its positives are wrong. Why?
        choices:
          - text: It misses too many of the people who are sick
            feedback: A miss is a negative result. Even with no misses, the answer would barely move.
          - text: The healthy far outnumber those who are sick
            correct: true
          - text: A positive says nothing about the disease
            feedback: It says a good deal. The probability rose from {prevalence:%} to {P(sick | positive):%}.
          - text: Most healthy people get a positive result
            feedback: Only {false_alarm:%} of them do. That is not the share of positives who are healthy.
        hints:
          - Picture 100,000 people. Count the true positives and the false ones.
        explanation: |
          Of 100,000 people, {100000 * prevalence * catches:,} are sick and positive, while
          {100000 * (1 - prevalence) * false_alarm:,} are healthy and positive. A small share of a
          huge group outweighs a large share of a tiny one.

  - id: when-bayes-applies
    kind: concept
    topic: bayes-theorem
    skills: choosing-hypotheses
    source: Conditions from the slides "Bayes' Theorem, an extension of conditional probability"; the story is invented
    story: |
      Every loaf in a bakery comes from exactly one of three ovens. You find a burnt loaf, and want
      the probability that it came from the oldest oven.
    parts:
      - ask: Which of these, known for each oven, would be enough?
        choices:
          - text: P(burnt | oven)
            feedback: An oven that burns half its loaves may bake hardly any. Something is missing.
          - text: P(oven)
            feedback: That says where loaves come from in general. It makes no use of the burning.
          - text: P(oven ∩ burnt)
            correct: true
          - text: P(not burnt | oven)
            feedback: That gives each oven's rate of burning, but not how much of the baking it does.
        hints:
          - Which column of an update table is enough, by itself, to give the posteriors?
        explanation: |
          Those joint probabilities are the numerators, so you need only divide by their sum. Priors
          and likelihoods together would do as well, since their products are the numerators.
      - ask: Which change would stop "oven 1, oven 2, oven 3" from working as the rows of the table?
        choices:
          - text: Some loaves go through two ovens
            correct: true
          - text: One oven bakes more than both the others
            feedback: That only makes the priors unequal, which the table handles.
          - text: One of the ovens never burns a loaf
            feedback: That row gets a likelihood of 0 and so a posterior of 0. The others still work.
          - text: Two ovens burn loaves equally often
            feedback: Two rows may share a likelihood. Their priors then decide between them.
        hints:
          - Bayes' theorem needs exactly one of the rows to be true of each loaf.
        explanation: The hypotheses must be a partition. If they overlap, the total counts some burnt loaves twice.

  - id: insurance-claims
    topic: bayes-theorem
    source: Original; the figures are invented
    story: |
      An insurer covers cars, vans and motorbikes. Of all its policies last year, {car_claims:%}
      were for a car and had a claim, {van_claims:%} were for a van and had a claim, and
      {bike_claims:%} were for a motorbike and had a claim. Cars made up 70% of the policies, vans
      20% and motorbikes 10%.
    values:
      car_claims: [0.035, 0.042, 0.028]
      van_claims: [0.03, 0.016, 0.024]
      bike_claims: [0.015, 0.022, 0.018]
    model:
      joint:
        claim: {car: car_claims, van: van_claims, motorbike: bike_claims}
        no_claim: {car: 0.7 - car_claims, van: 0.2 - van_claims, motorbike: 0.1 - bike_claims}
    labels:
      all: {who: policies}
      car: {is: the policy is for a car, who: car policies, does: are for cars}
      van: {is: the policy is for a van, who: van policies, does: are for vans}
      motorbike: {is: the policy is for a motorbike, who: motorbike policies, does: are for motorbikes}
      not van: {is: the policy is not for a van, who: other policies, does: are not for vans}
      claim: {is: the policy had a claim, who: policies with a claim, does: have a claim}
      no_claim: {is: the policy had no claim, who: policies with no claim, does: have no claim}
    parts:
      - ask: A policy had a claim. What is the probability that it was for a van?
        answer: P(van | claim)
        explanation: The shares of cars, vans and motorbikes were not needed. A joint probability already has the prior in it.
        mistakes:
          - id: prior-used-twice
            answer: 0.2 * van_claims / (0.7 * car_claims + 0.2 * van_claims + 0.1 * bike_claims)
            feedback: That matches multiplying by the priors. The {van_claims:%} is a share of all policies, so it is a numerator already.

  - id: cancelled-gym
    topic: bayes-theorem
    source: Original; the figures are invented
    story: |
      Each year {leavers:%} of a gym's members leave. Of those who leave, {leavers_absent:%} did not
      come at all in March. Of all the members, {all_absent:%} did not come in March.
    values:
      leavers: [0.2, 0.15, 0.1]
      leavers_absent: [0.6, 0.8, 0.7]
      all_absent: [0.25, 0.28, 0.35]
    model:
      prior: {leaves: leavers, stays: rest}
      likelihood:
        absent: {leaves: leavers_absent}
      total: {absent: all_absent}
    labels:
      all: {who: members}
      leaves: {is: the member leaves, who: members who leave, does: leave}
      stays: {is: the member stays, who: members who stay, does: stay}
      absent: {is: the member was absent in March, who: members absent in March, does: are absent in March}
      not absent: {name: came, is: the member came in March, who: members who came in March, does: come in March}
    parts:
      - ask: A member did not come in March. What is the probability that they leave this year?
        answer: P(leaves | absent)
        explanation: The story gives the total, P(absent), so there is nothing to add up before you divide.
        mistakes:
          - id: total-for-likelihood
            answer: leavers * leavers_absent / (leavers * leavers_absent + (1 - leavers) * all_absent)
            feedback: That matches using {all_absent:%} as the rate among those who stay. It is the rate among all members.

  - id: taxi-cab
    topic: bayes-theorem
    skills: base-rates
    source: The cab problem of Amos Tversky and Daniel Kahneman
    story: |
      A taxi clips a parked van at night and drives off. Of the town's taxis {blue_share:%} are blue,
      and the rest are green. A passer-by says that this one was blue. Tried out in the same light,
      she names either colour correctly {accuracy:%} of the time.
    values:
      blue_share: [0.15, 0.1, 0.05, 0.35]
      accuracy: [0.8, 0.75, 0.85, 0.7]
    require: blue_share + accuracy != 1
    model:
      prior: {blue: blue_share, green: rest}
      likelihood:
        says_blue: {blue: accuracy, green: 1 - accuracy}
        says_green: rest
    labels:
      all: {who: taxis}
      blue: {is: the taxi was blue, who: blue taxis, does: are blue}
      green: {is: the taxi was green, who: green taxis, does: are green}
      says_blue: {is: the witness says blue, who: taxis she calls blue, does: are called blue}
      says_green: {is: the witness says green, who: taxis she calls green, does: are called green}
    parts:
      - ask: What is the probability that the taxi was blue?
        answer: P(blue | says_blue)
        guess: true
        expect: 12/29
        hints:
          - She can say blue in two ways, by being right about a blue taxi or wrong about a green one.
        explanation: |
          It is tempting to say {accuracy:%}. But there are so many green taxis that her mistakes about
          them make up {P(green | says_blue):%} of the times she says blue.

  - id: knew-or-guessed
    topic: bayes-theorem
    source: A traditional exercise; the figures are invented
    story: |
      Each question in a quiz has {options} options. A student knows the answer to {known:%} of the
      questions, and always gets those right. On the others he picks an option at random.
    values:
      options: [4, 5, 3]
      known: [0.6, 0.4, 0.3, 0.7]
    model:
      prior: {knew: known, guessed: rest}
      likelihood:
        right: {knew: 1, guessed: 1 / options}
        wrong: rest
    labels:
      all: {who: answers}
      knew: {is: he knew the answer, who: answers he knows, does: are known}
      guessed: {is: he guessed, who: guesses, does: are guesses}
      right: {is: his answer is right, who: right answers, does: are right}
      wrong: {is: his answer is wrong, who: wrong answers, does: are wrong}
    parts:
      - ask: He gets a question right. What is the probability that it was a guess?
        answer: P(guessed | right)
        hints:
          - Neither likelihood is given as a number. How often is he right when he knows, and how often when he guesses?

  - id: internet-down
    topic: bayes-theorem
    source: Original; the figures are invented
    story: |
      When your internet fails, the fault is in your router {router_share:%} of the time, in the
      street's cable {cable_share:%} of the time, and otherwise at the provider. Your neighbour is
      offline too during {with_router:%} of router faults, {with_cable:%} of cable faults and 90% of
      provider faults. Tonight it fails, and she is offline too.
    values:
      faults:
        - {router_share: 0.7, cable_share: 0.2, with_router: 0.05, with_cable: 0.6}
        - {router_share: 0.6, cable_share: 0.2, with_router: 0.1, with_cable: 0.5}
        - {router_share: 0.85, cable_share: 0.1, with_router: 0.2, with_cable: 0.7}
        - {router_share: 0.65, cable_share: 0.3, with_router: 0.1, with_cable: 0.4}
        - {router_share: 0.75, cable_share: 0.1, with_router: 0.04, with_cable: 0.8}
    model:
      prior: {router: router_share, cable: cable_share, provider: rest}
      likelihood:
        offline: {router: with_router, cable: with_cable, provider: 90%}
        online: rest
    labels:
      all: {who: faults}
      router: {is: the fault is in the router, who: router faults, does: are in the router}
      cable: {is: the fault is in the cable, who: cable faults, does: are in the cable}
      provider: {is: the fault is at the provider, who: provider faults, does: are at the provider}
      offline: {is: your neighbour is offline, who: faults that find her offline, does: find her offline}
      online: {is: your neighbour is online, who: faults that find her online, does: find her online}
    parts:
      - ask: Fill in the update table.
        table: offline
      - ask: Where is the fault now most likely to be?
        choices:
          - text: In the router
            correct: P(router | offline) > max(P(cable | offline), P(provider | offline))
            feedback: The router has the largest prior, but that alone does not settle it.
          - text: In the cable
            correct: P(cable | offline) > max(P(router | offline), P(provider | offline))
            feedback: The cable is second in both prior and likelihood, so it all depends on the products.
          - text: At the provider
            correct: P(provider | offline) > max(P(router | offline), P(cable | offline))
            feedback: The provider has the largest likelihood, but that alone does not settle it.
        hints:
          - Which column says how likely each cause is, now that you have the news?
        explanation: The largest posterior goes with the largest product of prior and likelihood.

  - id: lost-drone
    topic: bayes-theorem
    source: Original; the figures are invented
    story: |
      A drone has come down in a wood, a field or a marsh, with probabilities {in_wood}, {in_field}
      and {1 - in_wood - in_field}. If it is in the wood, a search of the wood finds it with
      probability {finds}. You search the wood, and find nothing.
    values:
      in_wood: [0.6, 0.5, 0.55]
      in_field: [0.3, 0.35]
      finds: [0.8, 0.9, 0.6]
    model:
      prior: {wood: in_wood, field: in_field, marsh: rest}
      likelihood:
        nothing: {wood: 1 - finds, field: 1, marsh: 1}
        found: rest
    labels:
      all: {who: lost drones}
      wood: {is: the drone is in the wood, who: drones in the wood, does: are in the wood}
      field: {is: the drone is in the field, who: drones in the field, does: are in the field}
      marsh: {is: the drone is in the marsh, who: drones in the marsh, does: are in the marsh}
      not field: {is: the drone is not in the field, who: drones elsewhere, does: are elsewhere}
      nothing: {is: the search finds nothing, who: drones that are not found, does: are not found}
      found: {is: the search finds the drone, who: drones that are found, does: are found}
    parts:
      - ask: What is the probability that the drone is in the field?
        answer: P(field | nothing)
        hints:
          - If the drone is somewhere else, a search of the wood is certain to find nothing.
        explanation: Finding nothing is evidence. The wood falls to {P(wood | nothing):%}, and the places you did not search gain what it loses.
        mistakes:
          - id: search-taken-as-certain
            answer: in_field / (1 - in_wood)
            feedback: That matches ruling out the wood altogether. The search could have missed the drone.

  - id: two-children
    kind: board
    topic: bayes-theorem
    skills: how-the-news-came
    source: Martin Gardner's two children problem
    story: |
      A family is picked at random from those with two children. Take each child to be a girl or a
      boy with equal chance, independently of the other.
    parts:
      - ask: You ask whether the elder is a girl, and she is. What is the probability that both are girls?
        answer: 1/2
        as: probability
        hints:
          - Elder first, the families are GG, GB, BG and BB, all equally likely. Which are left?
        steps:
          - ask: Of the families GG, GB, BG and BB, elder first, how many have an elder girl?
            answer: 2
          - ask: How many of those have two girls?
            answer: 1
        explanation: GG and GB are left, and they are equally likely.
        mistakes:
          - id: prior
            answer: 1/4
            feedback: That matches the chance of two girls before you asked. The reply rules some families out.
      - ask: |
          Suppose you had asked only whether at least one is a girl, and the reply was yes. What is
          the probability that both are girls?
        answer: 1/3
        guess: true
        as: probability
        hints:
          - Of GG, GB, BG and BB, which would have replied yes?
        steps:
          - ask: Of the families GG, GB, BG and BB, how many have at least one girl?
            answer: 3
          - ask: How many of those have two girls?
            answer: 1
        explanation: Only BB is ruled out. That leaves GG, GB and BG, all equally likely.
        mistakes:
          - id: a-particular-child
            answer: 1/2
            feedback: That matches knowing that one particular child is a girl. This reply could be about either.
          - id: prior
            answer: 1/4
            feedback: That matches the chance of two girls before you asked. The reply rules a family out.
      - ask: |
          Suppose you had asked nothing. One of the two children, at random, opens the door, and is
          a girl. What is the probability that both are girls?
        answer: 1/2
        as: probability
        hints:
          - There are now eight equally likely cases, as each kind of family can send either child to the door.
          - In how many of the eight does a girl open it? How many of those are in a GG family?
        steps:
          - ask: |
              Each of the four kinds of family can send either child. In how many of those eight
              cases does a girl open the door?
            answer: 4
          - ask: How many of those cases are in a GG family?
            answer: 2
        explanation: |
          A girl opens the door in four of the eight cases, and two of those are in GG families.
          How you came to learn something is part of what you are given.
        mistakes:
          - id: families-weighed-equally
            answer: 1/3
            feedback: That matches counting GG, GB and BG equally. A family of two girls sends a girl to the door more often.

  - id: monty-hall
    topic: bayes-theorem
    skills: how-the-news-came
    source: The Monty Hall problem, posed by Steve Selvin
    story: |
      A prize is behind one of three doors, each equally likely. You pick door 1. The host knows
      where the prize is, and always opens an empty door that you did not pick, tossing a coin if
      he has two to choose from. He opens door 3.
    model:
      prior: [door_1, door_2, door_3]
      likelihood:
        opens_3: {door_1: 1/2, door_2: 1, door_3: 0}
        opens_2: rest
    labels:
      all: {who: games}
      door_1: {is: the prize is behind door 1, who: games with the prize behind door 1, does: have the prize behind door 1}
      door_2: {is: the prize is behind door 2, who: games with the prize behind door 2, does: have the prize behind door 2}
      door_3: {is: the prize is behind door 3, who: games with the prize behind door 3, does: have the prize behind door 3}
      not door_2: {is: the prize is not behind door 2, who: other games, does: have the prize elsewhere}
      opens_3: {is: the host opens door 3, who: games where he opens door 3, does: see him open door 3}
      opens_2: {is: the host opens door 2, who: games where he opens door 2, does: see him open door 2}
    parts:
      - ask: You may switch to door 2. What is the probability that the prize is there?
        answer: P(door_2 | opens_3)
        guess: true
        expect: 2/3
        hints:
          - The data is what the host did. For each place the prize could be, which doors was he free to open?
        explanation: |
          With the prize behind door 2 he had to open door 3. With it behind your door he would do
          so only half the time. So switching wins twice as often as staying.
        mistakes:
          - id: two-doors-left
            answer: 1/2
            feedback: That matches treating the two closed doors alike. Was he equally likely to open door 3 in both cases?
      - ask: |
          Another host has no idea where the prize is. You pick door 1, he tosses a coin to choose
          between the others, and door 3 happens to be empty. What is the probability that the prize
          is behind door 2?
        answer: ((1/3) * (1/2)) / ((1/3) * (1/2) + (1/3) * (1/2))
        as: probability
        hints:
          - Make a new table. For each place the prize could be, how likely is it that he opens door 3 and it is empty?
        steps:
          - ask: |
              If the prize is behind door 1, how likely is it that he opens door 3 and it is empty?
            answer: 1/2
          - ask: How likely is that if the prize is behind door 3?
            answer: 0
          - ask: Over all three places for the prize, what is the probability of what you saw?
            answer: (1/3) * (1/2) + (1/3) * (1/2)
        explanation: |
          Doors 1 and 2 now have the same likelihood, so switching gains nothing. You saw the same
          empty door, but what it tells you depends on how it came to be opened.
        mistakes:
          - id: host-who-knows
            answer: 2/3
            feedback: That matches the host who knows. This one is never forced to open door 3.

  - id: two-repair-shops
    kind: board
    topic: bayes-theorem
    skills: simpsons-paradox
    source: Simpson's paradox; the story and figures are invented
    story: |
      Two shops repair phones. Last month they had these successes.

                cracked    soaked
          Ada   19 of 20   40 of 80
          Ben   72 of 80    6 of 20
    parts:
      - ask: One of Ada's jobs is picked at random. What is the probability that it was a success?
        answer: (19 + 40) / (20 + 80)
        as: probability
        hints:
          - Pool her two kinds of job. How many successes did she have, out of how many jobs?
        steps:
          - ask: How many jobs did Ada have in all?
            answer: 20 + 80
          - ask: How many of them were successes?
            answer: 19 + 40
        explanation: Ada mended 59 phones of 100. Ben mended 78 of 100.
        mistakes:
          - id: rates-averaged
            answer: (19/20 + 40/80) / 2
            feedback: That matches the plain average of her two rates. She had far more of one kind of job.
      - ask: You have a phone to repair, and you know what is wrong with it. Whose record is better?
        choices:
          - text: Ada's, whichever the fault
            correct: 19/20 > 72/80 and 40/80 > 6/20
          - text: Ben's, whichever the fault
            correct: 72/80 > 19/20 and 6/20 > 40/80
            feedback: He has more successes in all. But you know the fault, so compare within its column.
          - text: Ada's if soaked, Ben's if cracked
            correct: 40/80 > 6/20 and 72/80 > 19/20
            feedback: Ben mended more cracked phones, but he was also brought more. Compare shares.
        hints:
          - Work out each shop's success rate given a cracked phone, and then given a soaked one.
        explanation: |
          Ada leads by 95% to 90% on cracked phones, and by 50% to 30% on soaked ones. She trails
          overall because she gets most of the hard jobs. This reversal is Simpson's paradox.

  - id: probabilities-on-unknowns
    kind: concept
    topic: bayes-theorem
    skills: degrees-of-belief
    source: Original; the figures are invented
    story: |
      After a survey, an engineer says there is a 30% chance that a buried pipe is cracked. A
      colleague objects: "It is either cracked or it isn't. There is no chance about it."
    parts:
      - ask: What does her 30% describe?
        choices:
          - text: How much of the pipe's length is cracked
            feedback: She has not said that any of it is. The whole pipe may be sound.
          - text: How far her evidence supports a crack
            correct: true
          - text: How often this pipe cracks in a year
            feedback: She is speaking of its state today, which is already settled.
          - text: How often such surveys are mistaken
            feedback: That would go into her likelihoods. The 30% is about this pipe, after the survey.
        hints:
          - If they dug the pipe up and looked, the 30% would change. Would the pipe?
        explanation: The fact is fixed, but unknown. The probability measures what she knows about it.
      - ask: What does she gain by putting a number on it?
        choices:
          - text: She no longer needs to assume anything
            feedback: The number rests on a prior and on likelihoods. It brings assumptions into the open, but still needs them.
          - text: She has shown that the pipe is sound
            feedback: Things with a 30% chance turn out to be true quite often.
          - text: She can revise it as evidence comes in
            correct: true
        hints:
          - Tomorrow a pressure test will be run. What could she do with its result?
        explanation: |
          With probabilities on unknowns, Bayes' theorem says just how far each new finding should
          move her, even where intuition misleads. She can also weigh the risk against the cost of digging.
