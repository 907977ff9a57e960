id: bayes-tutor
title: Estimating a number
topics:
  estimation:
    title: Estimating a number
    lesson: |
      To estimate an unknown number, such as a success rate, list the values that it might take.
      That list is a grid, and each value is a hypothesis. Update as usual. The posterior is the
      whole answer, and you can sum it up in several ways.

        rate            0.2   0.4   0.6   0.8
        posterior       0.10  0.20  0.30  0.40
        running total   0.10  0.30  0.60  1.00

      - The mode is the likeliest value: 0.8.
      - The median is the first value whose running total reaches 50%: 0.6.
      - The mean adds up value × posterior: 0.6. For a success rate, it is also the chance that the next try succeeds.
      - An equal-tailed 90% credible interval runs from the first value whose running total reaches 5% to the first that reaches 95%: 0.2 to 0.8.

      A flat prior makes every value equally likely. With little data the prior matters. With
      plenty, priors that rule nothing out lead to nearly the same posterior. The
      interval then narrows as 1 over the square root of the sample's size: nine times the data
      makes it a third as wide.

      A number that describes a whole population, as this rate does, is a parameter. One that is
      worked out from a sample is a statistic. Data that count or measure are quantitative, and
      data that only name a group are qualitative.

questions:
  - id: days-to-repair
    topic: estimation
    skills: mean
    source: Original; the figures are invented
    story: |
      A boatyard has looked at your engine. This is its distribution for the number of days that the
      repair will take. The long wait is for a part from abroad.

      - 1 day: {p1}
      - 2 days: {p2}
      - 3 days: {1 - p1 - p2 - p_long}
      - {long} days: {p_long}
    values:
      quick:
        - {p1: 0.4, p2: 0.3}
        - {p1: 0.55, p2: 0.15}
        - {p1: 0.3, p2: 0.15}
        - {p1: 0.35, p2: 0.25}
      p_long: [0.1, 0.15, 0.2]
      long: [14, 10, 21]
    model:
      hypotheses: {days: [1, 2, 3, long]}
      prior: p1 if days = 1 else p2 if days = 2 else p_long if days = long else 1 - p1 - p2 - p_long
    labels:
      days: {name: days, is: "the number of days is {days}"}
    parts:
      - ask: What is the median, in days?
        answer: median(days)
        expect: 2
      - ask: What is the mean, in days?
        answer: mean(days)
        expect: 3
        mistakes:
          - id: an-unweighted-average
            answer: (6 + long) / 4
            feedback: That matches the plain average of the four values. Some are far likelier than others.
      - ask: Suppose that the long wait were twice as long, and just as likely. Which summaries would change?
        choices:
          - text: The mean alone
            correct: true
          - text: The median alone
            feedback: Follow the running total. Does it reach 50% at a different place?
          - text: The mean and the median
            feedback: The median asks only how much probability lies on each side of it.
          - text: The mean and the mode
            feedback: The mode is the value with the most probability, and no probability has changed.
        hints:
          - Which of the calculations uses the size of the largest value?
        explanation: |
          The mean feels how far away an unlikely value is. The median and the mode do not, which is
          why a long tail pulls the mean away from them.

  - id: kinds-of-data
    kind: concept
    topic: estimation
    skills: statistical-terms
    source: Terms from the slides "Bayes' Theorem, an extension of conditional probability"
    story: A running club keeps a record of each member.
    parts:
      - ask: Which of these is quantitative data?
        choices:
          - text: The number on their vest
            feedback: It is written in digits, but vest 40 is not twice as much of anything as vest 20.
          - text: Their phone number
            feedback: Those digits only identify a phone. Their average would mean nothing.
          - text: Their favourite race
            feedback: You can count how many members pick each race, but each member's entry is a name.
          - text: Their time for a mile
            correct: true
        hints:
          - For which one would the club's average mean something?
        explanation: Quantitative data are counts or measurements. The others only name or label.
      - ask: Each member's usual surface is stored as 1 for road, 2 for track or 3 for trail. What kind of data is that?
        choices:
          - text: Qualitative, as the codes only name groups
            correct: true
          - text: Quantitative, as the entries are all numbers
            feedback: The club could have used the letters A, B and C. Would anything be lost?
          - text: Quantitative, as the codes have an order
            feedback: The codes do, but the club could have handed them out in any order.
        hints:
          - Is a track halfway between a road and a trail?
        explanation: |
          Qualitative, or categorical, data sort cases into groups by a feature that is not a count
          or a measurement. Coding the groups with digits does not change that.

  - id: parameter-or-statistic
    kind: concept
    topic: estimation
    skills: statistical-terms
    source: Terms from the slides "Bayes' Theorem, an extension of conditional probability"; the figures are invented
    story: |
      A town wants to know how many of its 9,000 households grow vegetables. It asks 300 of them,
      picked at random, and 22% of those do.
    parts:
      - ask: What is the 22%?
        choices:
          - text: A parameter, since it is known exactly
            feedback: Being known does not decide it. Ask which households the number describes.
          - text: A parameter, since it is about the town
            feedback: It is a clue about the town. But was it worked out from every household?
          - text: A statistic, since it is a percentage
            feedback: The form of the number does not decide it. Either kind can be a percentage.
          - text: A statistic, since it is from a sample
            correct: true
        hints:
          - Does the 22% describe all 9,000 households, or only those that were asked?
        explanation: |
          A statistic describes a sample. The share of all 9,000 households that grow vegetables
          describes the whole population, and is a parameter.
      - ask: The town asks a fresh 300 households on the same day. What could come out differently?
        choices:
          - text: The parameter only
            feedback: Asking other people does not make anyone start or stop growing vegetables.
          - text: The statistic only
            correct: true
          - text: Both of them
            feedback: One of the two is a fact about all 9,000 households, whoever is asked.
          - text: Neither of them
            feedback: Would two random groups of 300 always hold the same number of gardeners?
        hints:
          - Which of the two numbers depends on who happened to be picked?
        explanation: |
          The parameter is fixed but unknown, and the statistic is known but varies from sample to
          sample. Bayes' theorem is a way to reason from the statistic back to the parameter.

  - id: old-seed-packet
    topic: estimation
    source: Original; the figures are invented
    story: |
      You find an old packet of seeds. Its germination rate is 0.2, 0.4, 0.6 or 0.8, and you think
      the four equally likely. Seeds sprout independently, given the rate. You sow {sown}, and
      {grew} of them sprout.
    values:
      tray:
        - {sown: 4, grew: 3}
        - {sown: 5, grew: 2}
        - {sown: 5, grew: 3}
        - {sown: 5, grew: 4}
        - {sown: 6, grew: 2}
    model:
      hypotheses: {rate: [0.2, 0.4, 0.6, 0.8]}
      prior: uniform
      likelihood: {sprouts: rate, fails: rest}
    data:
      sowing: {sprouts: grew, fails: sown - grew}
    labels:
      all: {who: packets like this}
      rate: {is: "the germination rate is {rate}"}
      rate = 0.2: {is: the germination rate is 0.2, who: packets with rate 0.2}
      rate = 0.4: {is: the germination rate is 0.4, who: packets with rate 0.4}
      rate = 0.6: {is: the germination rate is 0.6, who: packets with rate 0.6}
      rate = 0.8: {is: the germination rate is 0.8, who: packets with rate 0.8}
      sprouts: {is: a seed sprouts}
      fails: {is: a seed fails}
      sowing: {name: "{grew} of {sown} sprout", is: "{grew} of the {sown} seeds sprout", who: packets with this result, does: give this result}
    parts:
      - ask: Give the posterior probability of each rate.
        answer: distribution(rate | sowing)
        expect: [2/73, 12/73, 27/73, 32/73]
      - ask: What is the posterior mean of the rate? Give a decimal.
        answer: mean(rate | sowing)
        expect: 47/73
        mistakes:
          - id: sample-proportion
            answer: grew / sown
            feedback: That matches the share that sprouted. So few seeds leave the other rates in play.

  - id: drawing-pin
    topic: estimation
    source: Original; the figures are invented
    story: |
      A drawing pin lands point up with an unknown probability p, one of 0.1, 0.3, 0.5, 0.7 and 0.9.
      You doubt the extremes, so you make the prior of each value proportional to p × (1 − p). You
      then drop the pin {drops} times, and it lands point up every time.
    values:
      drops: [3, 2, 4]
      asked: [0.3, 0.9, 0.5]
    model:
      hypotheses: {p: {from: 0.1, to: 0.9, step: 0.2}}
      weights: p * (1 - p)
      likelihood: {up: p, down: rest}
    data:
      run: {up: drops}
    labels:
      all: {who: pins like this}
      p: {is: "p is {p}"}
      p = 0.1: {is: p is 0.1, who: pins with p = 0.1}
      p = 0.3: {is: p is 0.3, who: pins with p = 0.3}
      p = 0.5: {is: p is 0.5, who: pins with p = 0.5}
      p = 0.7: {is: p is 0.7, who: pins with p = 0.7}
      p = 0.9: {is: p is 0.9, who: pins with p = 0.9}
      p > 0.5: {name: p > 0.5, is: p is above 0.5}
      up: {is: the pin lands point up}
      down: {is: the pin lands point down}
      run: {name: "{drops} up", is: "all {drops} drops land point up", who: pins that land point up every time, does: land point up every time}
    parts:
      - ask: What is the prior probability that p is {asked}?
        answer: P(p = asked)
        expect: 21/85
        hints:
          - Work out p × (1 − p) for all five values. Those are weights, and do not yet add up to 1.
        mistakes:
          - id: unscaled-weight
            answer: asked * (1 - asked)
            feedback: That matches this value's weight. Divide it by the total of the five weights.
        steps:
          - ask: What is the weight p × (1 − p) when p is {asked}?
            answer: asked * (1 - asked)
          - ask: What do the weights of all five values add up to?
            answer: 0.09 + 0.21 + 0.25 + 0.21 + 0.09
        explanation: The weights 0.09, 0.21, 0.25, 0.21 and 0.09 add up to 0.85, so each prior is its weight ÷ 0.85.
      - ask: What is the posterior probability that p is above 0.5?
        answer: P(p > 0.5 | run)
        expect: 0.788
      - ask: What is the posterior mode of p? Give one of the five values.
        answer: mode(p | run)
        expect: 0.7
        explanation: The likelihood alone is largest at 0.9. The mode weighs that against your doubt of the extremes.

  - id: migraine-pilot
    topic: estimation
    skills: credible-intervals
    source: Original; the figures are invented
    story: |
      In a pilot study, a migraine drug helps {helped} of {patients} patients, who respond
      independently. Before the study, the rates 0.1, 0.2, … 0.9 were equally likely. To save you
      some work, here is the likelihood of each rate, scaled to a whole number.

        rate   scaled likelihood
        0.1    {1^helped * 9^others:,}
        0.2    {2^helped * 8^others:,}
        0.3    {3^helped * 7^others:,}
        0.4    {4^helped * 6^others:,}
        0.5    {5^helped * 5^others:,}
        0.6    {6^helped * 4^others:,}
        0.7    {7^helped * 3^others:,}
        0.8    {8^helped * 2^others:,}
        0.9    {9^helped * 1^others:,}
    values:
      study:
        - {helped: 2, others: 4}
        - {helped: 4, others: 2}
        - {helped: 3, others: 2}
        - {helped: 2, others: 3}
        - {helped: 3, others: 4}
      patients: helped + others
    model:
      hypotheses: {rate: {from: 0.1, to: 0.9, step: 0.1}}
      prior: uniform
      likelihood: {relief: rate, no_relief: rest}
    data:
      pilot: {relief: helped, no_relief: others}
    labels:
      all: {who: drugs like this}
      rate: {is: "the drug's success rate is {rate}"}
      relief: {is: the drug helps a patient}
      no_relief: {is: the drug does not help a patient}
      pilot: {name: "{helped} of {patients} helped", is: "the drug helps {helped} of {patients} patients"}
    parts:
      - ask: What is the posterior probability that the rate is from 0.4 to 0.6, both included?
        answer: P(0.4 <= rate <= 0.6 | pilot)
        expect: 0.4787
        hints:
          - The priors are equal, so each posterior is its row's share of the column in the story.
      - ask: Give the two ends of the equal-tailed 80% credible interval for the rate.
        answer: interval(rate, 80% | pilot)
        expect: [0.2, 0.6]
        explanation: A grid moves in jumps, so the interval holds more than the 80% asked for.

  - id: what-the-interval-says
    kind: concept
    topic: estimation
    skills: credible-intervals
    source: Original; the figures are invented
    story: |
      After a survey of river mussels, a biologist reports a 90% credible interval of 0.12 to 0.20
      for the share of the river's mussels that carry a parasite.
    parts:
      - ask: What does that mean?
        choices:
          - text: Nine in ten new surveys would find a share from 0.12 to 0.20
            feedback: That is a prediction of new data, which would have sampling noise of its own.
          - text: Every share from 0.12 to 0.20 is as likely as any other one
            feedback: An interval gives two ends. It does not say that the posterior is flat between them.
          - text: Shares below 0.12 or above 0.20 are ruled out by the survey
            feedback: Then it would be a 100% interval. Where is the other 10%?
          - text: She is 90% sure that the river's share is from 0.12 to 0.20
            correct: true
        hints:
          - The interval is cut from a posterior. What is that posterior a distribution of?
        explanation: |
          A credible interval is a statement about the unknown itself. Given her prior, her model and
          the data, that range holds 90% of the probability.
      - ask: From the same posterior, she works out a 50% credible interval. How does it compare?
        choices:
          - text: It is wider, because she is less sure of it
            feedback: Which is easier to be sure of, a wide range or a narrow one?
          - text: It is narrower, because it has less to hold
            correct: true
          - text: It is as wide, because the data is the same
            feedback: The posterior is the same, but the cuts move to 25% and 75%.
        hints:
          - Think about how much probability is cut from each tail.
        explanation: With the same data, more certainty costs a wider range, and a tighter range costs certainty.

  - id: numbered-trams
    topic: estimation
    skills: mean
    source: Frederick Mosteller's locomotive problem, retold; the figures are invented
    story: |
      A city numbers its trams from 1 up. You think that the fleet has 20, 40, 60, 80 or 100 trams,
      with a prior proportional to 1 ÷ size, as small fleets are more common. You see tram
      {spotted}, and later tram {other}. Each sighting is equally likely to be any tram in the fleet.
    values:
      spotted: [37, 52, 29, 46]
      other: [12, 25, 8]
    model:
      hypotheses: {fleet: {from: 20, to: 100, step: 20}}
      weights: 1 / fleet
      outcomes: {tram: {from: 1, to: 100}}
      likelihood:
        tram: 1 / fleet if tram <= fleet else 0
    data:
      sightings: [tram = spotted, tram = other]
    labels:
      all: {who: cities like this}
      fleet: {name: fleet size, is: "the fleet has {fleet} trams"}
      tram: {is: "the tram's number is {tram}"}
      sightings: {name: "trams {spotted} and {other}", is: "you see tram {spotted} and then tram {other}"}
    parts:
      - ask: What is the posterior mean of the size of the fleet?
        answer: mean(fleet | sightings)
        expect: 49.94
      - ask: Why is that mean above the likeliest size?
        choices:
          - text: Larger fleets make the two sightings more likely
            feedback: The larger the fleet, the less likely you are to see any one tram.
          - text: The prior gives more weight to the larger fleets
            feedback: Look again at 1 ÷ size. Which way does it lean?
          - text: A posterior's mean is always above its mode
            feedback: Picture a posterior with a long tail to the left. Where would its mean be?
          - text: All the other sizes still possible lie above it
            correct: true
        hints:
          - Sketch the posterior. What does it look like to the left of its peak?
        explanation: |
          Tram {spotted} rules out every smaller fleet, so the posterior starts at its peak and trails
          off to the right. That tail pulls the mean up.

  - id: no-failures-yet
    topic: estimation
    source: Original; the figures are invented
    story: |
      A new rocket's chance of failing on a launch is 0, 0.1, 0.2 or 0.3, each equally likely.
      Launches are independent, given that chance. Its first {flights} launches all succeed.
    values:
      flights: [4, 3, 5, 6]
    model:
      hypotheses: {risk: [0, 0.1, 0.2, 0.3]}
      prior: uniform
      likelihood: {failure: risk, success: rest}
    data:
      record: {success: flights}
    labels:
      all: {who: rockets like this}
      risk: {is: "the chance of failing is {risk}"}
      risk = 0: {is: the chance of failing is 0, who: rockets with risk 0}
      risk = 0.1: {is: the chance of failing is 0.1, who: rockets with risk 0.1}
      risk = 0.2: {is: the chance of failing is 0.2, who: rockets with risk 0.2}
      risk = 0.3: {is: the chance of failing is 0.3, who: rockets with risk 0.3}
      failure: {is: a launch fails, does: fail on a launch}
      success: {is: a launch succeeds}
      record: {name: "{flights} successes", is: "the first {flights} launches succeed"}
      at least 1 failure in 5: {name: a failure in 5, is: at least one of five launches fails}
    parts:
      - ask: What is the probability that the next launch fails?
        answer: P(failure | record)
        expect: 0.0952
        explanation: |
          The likeliest risk is 0, yet a clean record does not make the rocket safe. The prediction
          is the posterior mean of the risk, and not its mode.
      - ask: What is the probability that at least one of the next five launches fails?
        answer: P(at least 1 failure in 5 | record)
        expect: 0.3226
        hints:
          - For each risk, find the chance of five successes in a row, and take it from 1.
        mistakes:
          - id: one-average-risk
            answer: 1 - (1 - P(failure | record))^5
            feedback: That matches using the average risk for all five launches. They share one unknown risk, so work within each row first.

  - id: two-anglers
    kind: concept
    topic: estimation
    skills: weight-of-data
    source: Original
    story: |
      Two anglers share a prior for the chance that a cast gets a bite, with casts independent given
      that chance. Kit decides to cast 5 times, and gets exactly one bite. Lou decides to cast until
      the first bite, which comes on cast 5. Each updates on their own casts alone.
    parts:
      - ask: How do their posteriors compare?
        choices:
          - text: They match, as the likelihoods differ by a constant factor
            correct: true
          - text: Lou's leans higher, as Lou was sure to end on a bite
            feedback: Write out Lou's likelihood for a chance p. Does the plan to stop add anything that depends on p?
          - text: Kit's leans higher, as Kit's bite could come in five ways
            feedback: The five ways count in every row alike. What happens when you divide by the total?
          - text: They cannot be compared, as the two had different plans
            feedback: Both are distributions for the same unknown. Write down the two likelihoods.
        hints:
          - For a chance p, Lou's likelihood is (1 − p)^4 × p. What is Kit's?
        explanation: |
          Kit's likelihood is 5 × p × (1 − p)^4, and Lou's is the same without the 5. A factor that
          every row shares cancels, so one bite in five casts teaches them the same thing.

  - id: fine-grid-coin
    topic: estimation
    source: A classic problem, retold
    story: |
      A bent coin's chance of heads, its bias, is one of the 101 values 0, 0.01, … 1, all equally
      likely. You toss it three times and get three heads. These sums will save you the long table.

        1³ + 2³ + … + k³ = (k × (k + 1) ÷ 2)²
        1⁴ + 2⁴ + … + 100⁴ = 2,050,333,330
    model:
      hypotheses: {bias: {from: 0, to: 1, step: 0.01}}
      prior: uniform
      likelihood: {heads: bias, tails: rest}
    data:
      run: {heads: 3}
    labels:
      all: {who: coins like this}
      bias: {is: "the bias is {bias}"}
      bias > 0.5: {name: bias > 0.5, is: the bias is above 0.5}
      heads: {is: the coin lands heads}
      tails: {is: the coin lands tails}
      run: {name: 3 heads, is: all three tosses land heads}
    parts:
      - ask: What is the probability that the bias is above 0.5?
        answer: P(bias > 0.5 | run)
        expect: 0.93626
        hints:
          - The bias k/100 has likelihood (k/100)³. The priors are equal, so its posterior is proportional to k³.
          - Use the first sum with k = 100 for the total, and with k = 50 for the part that you do not want.
      - ask: What is the posterior mean of the bias? Give a decimal.
        answer: mean(bias | run)
        expect: 0.80397
        hints:
          - Each value k/100 is weighed by k³ ÷ (1³ + … + 100³). That is where the fourth powers come in.
      - ask: Give the two ends of the equal-tailed 90% credible interval, each a value on the grid.
        answer: interval(bias, 90% | run)
        expect: [0.48, 0.99]
        hints:
          - The running total up to k/100 is (k × (k + 1) ÷ 10,100)². Find the first k at which it reaches 0.05, and then 0.95.

  - id: doubting-coach
    topic: estimation
    skills: weight-of-data
    source: Original; the figures are invented
    story: |
      A coach doubts a new player's free throws. On the grid 0, 0.01, … 1, he makes the prior of each
      scoring rate r proportional to (1 − r)^{doubt}. Her own prior is flat. Throws are independent,
      given the rate.

      You need no table here, only this fact:

        r^a × (1 − r)^b is largest at r = a ÷ (a + b)
    values:
      doubt: [10, 12, 8]
      made: [7, 8, 9]
    model:
      hypotheses: {rate: {from: 0, to: 1, step: 0.01}}
      weights: (1 - rate)^doubt
      likelihood: {scores: rate, misses: rest}
    data:
      warm_up: {scores: made, misses: 10 - made}
      season: {scores: 25 * made, misses: 250 - 25 * made}
    labels:
      rate: {is: "her scoring rate is {rate}"}
      scores: {is: she scores}
      misses: {is: she misses}
      warm_up: {name: "{made} of 10", is: "she scores {made} of 10"}
      season: {name: "{25 * made} of 250", is: "she scores {25 * made} of 250"}
    parts:
      - ask: She scores {made} of 10. What is the coach's posterior mode, to two decimal places?
        answer: mode(rate | warm_up)
        expect: 0.35
        mistakes:
          - id: a-forgotten-prior
            answer: made / 10
            feedback: That matches the peak of the likelihood alone. The coach's prior counts too.
        method: own
        hints:
          - Multiply his prior by the likelihood, and collect the powers of r and of 1 − r.
          - Each throw scored brings a factor r, and each miss a factor 1 − r. His prior brings {doubt} more factors of 1 − r.
          - Your two powers are the a and b of the fact in the story.
        steps:
          - ask: In his prior times the likelihood, what is the power of r?
            answer: made
          - ask: What is the power of 1 − r?
            answer: 10 - made + doubt
        explanation: His prior acts like {doubt} extra misses, so the peak is at {made} ÷ {10 + doubt}. Her own mode is {made / 10}.
      - ask: Suppose instead that she scores {25 * made} of 250. What is his mode then, to two decimal places?
        answer: mode(rate | season)
        expect: 0.67
        method: own
        hints:
          - His prior still acts like {doubt} extra misses, but now among many more throws.
          - The power of r is the number that she scores. The power of 1 − r is her misses, and his extra ones.
        steps:
          - ask: In his prior times the likelihood, what is the power of r now?
            answer: 25 * made
          - ask: What is the power of 1 − r?
            answer: 250 - 25 * made + doubt
        explanation: His peak is now at {25 * made} ÷ {250 + doubt}, close to her {made / 10}. The data has all but washed out his prior.
      - ask: Say that her true rate is {made / 10}. Which of these priors could no amount of data bring round to it?
        choices:
          - text: One that puts 99.9% on the rates below 0.5
            feedback: The last 0.1% is small, but a long run of throws can multiply it up.
          - text: One that is flat, and so has no view at all
            feedback: A flat prior lets the likelihood speak for itself.
          - text: One that puts 0 on all rates above 0.5
            correct: true
          - text: One that has a very sharp peak at rate 0.2
            feedback: A sharp peak takes more data to shift. Does it make any rate impossible?
        hints:
          - Each posterior starts as prior × likelihood. When can a huge likelihood ratio not help?
        explanation: Zero times anything is zero. Data can overcome a small prior, but never a prior of nothing.

  - id: bigger-poll
    kind: concept
    topic: estimation
    skills: weight-of-data
    source: Original; the figures are invented
    story: |
      A pollster asks {asked} voters, picked at random from a large city, and {asked * backing} back
      a new bridge. With a flat prior on the grid 0, 0.001, … 1, her 90% credible interval for the
      city's support is about {width} wide.
    values:
      poll:
        - {asked: 100, backing: 0.4, width: 0.16}
        - {asked: 60, backing: 0.65, width: 0.2}
        - {asked: 160, backing: 0.3, width: 0.12}
    parts:
      - ask: |
          Suppose that she had asked {4 * asked}, and found the same share in favour. About how wide
          would the interval be?
        choices:
          - text: "{width / 16}"
            feedback: That divides by the square of 4. Precision comes far more slowly than that.
          - text: "{width / 4}"
            feedback: That shrinks the width in step with the sample. Each new voter adds less than the last.
          - text: "{width / 2}"
            correct: true
          - text: "{width}"
            feedback: The same share keeps the peak where it was. But more data makes the peak sharper.
        hints:
          - Four times the data raises every likelihood to the fourth power, so the peak sharpens.
          - The spread of a sample's share goes as 1 over the square root of the sample's size.
        explanation: |
          Once the data outweighs the prior, the width goes as 1 over the square root of the sample's
          size. Four times the voters halves it.
