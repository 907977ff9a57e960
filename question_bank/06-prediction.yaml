id: bayes-tutor
title: Prediction
topics:
  prediction:
    title: Predicting the next result
    lesson: |
      A probabilistic prediction gives every outcome a probability. When you do not know which
      hypothesis is true, let each one predict, and weigh it by how much you believe in it.

      Before any data the weights are the priors, which gives the prior predictive probability.
      After data they are the posteriors, which gives the posterior predictive.

      A coin is fair or two-headed, with equal chance. One head moves those weights to 1/3 and 2/3:

          first toss heads:  1/2 × 0.5 + 1/2 × 1 = 3/4
          next toss heads:   1/3 × 0.5 + 2/3 × 1 = 5/6

      If the results are independent under each hypothesis, their order makes no difference.

      To predict several results, work them all out under each hypothesis first, and weigh last.

questions:
  - id: kinds-of-forecast
    kind: concept
    topic: prediction
    skills: forecasts-in-words
    source: Ideas from MIT 18.05 (Spring 2017), "Prediction and Odds"; the figures are invented
    story: Some pundits are talking about Saturday's cup final, which cannot end in a draw.
    parts:
      - ask: Which of them makes a probabilistic prediction?
        choices:
          - text: Rovers will win it by two goals to one.
            feedback: It has numbers in it, but it names one outcome and gives it no probability.
          - text: Rovers have won 60% of their matches.
            feedback: That is a record of the past. It could inform a prediction, but is not one.
          - text: Rovers will very probably win the cup.
            feedback: That admits some doubt, but leaves you to guess how much.
          - text: I give Rovers 60%, and United 40%.
            correct: true
        hints:
          - A probabilistic prediction says just how much to expect each thing that could happen.
        explanation: A plain prediction names an outcome. A probabilistic one gives a probability to every outcome.
      - ask: A pundit gave Rovers 60%, and they lose. How could you tell whether her numbers are any good?
        choices:
          - text: See if about 60% of her 60% calls come true
            correct: true
          - text: You can tell already, since her favourite lost
            feedback: She also said that this would happen 40% of the time.
          - text: See if nearly all of her 60% calls come true
            feedback: If they did, she should have been saying something near 100%.
          - text: You never can, since any result fits them
            feedback: Any one result does. But would any run of a thousand results?
        hints:
          - If 60% is the right number, what should happen over many matches like this one?
        explanation: One result seldom refutes a probability. Over many forecasts, things should happen about as often as was said.

  - id: estimative-words
    kind: concept
    topic: prediction
    skills: forecasts-in-words
    source: The scale is from MIT 18.05 (Spring 2017), "Prediction and Odds"; the trial is invented
    story: |
      Words such as "likely" are called words of estimative probability. One scale proposed for
      telling patients about risks is this.

          likely      over 50%
          frequent    10% to 50%
          occasional  1% to 10%
          rare        under 1%
    values:
      affected: [12, 3, 90, 30, 140, 2, 260]
      patients: [400, 500]
    parts:
      - ask: In a trial, a drug made {affected} of {patients} patients dizzy. Which word fits that risk?
        choices:
          - text: Likely
            correct: affected / patients > 50%
            feedback: That word is for more than {patients / 2} of the {patients} patients.
          - text: Frequent
            correct: 10% < affected / patients <= 50%
            feedback: That word is for {patients / 10} to {patients / 2} of the {patients} patients.
          - text: Occasional
            correct: 1% <= affected / patients <= 10%
            feedback: That word is for {patients / 100} to {patients / 10} of the {patients} patients.
          - text: Rare
            correct: affected / patients < 1%
            feedback: That word is for fewer than {patients / 100} of the {patients} patients.
        hints:
          - Turn the count into a percentage of the patients first.
        explanation: The risk is {affected} ÷ {patients} = {affected / patients:%}.
      - ask: A report with no such scale says that a flood is "a real possibility". What is the main trouble with that?
        choices:
          - text: It sounds surer than any number could
            feedback: Some readers will take it as a strong warning. Will they all?
          - text: Readers will take it differently
            correct: true
          - text: A single event cannot have a probability
            feedback: Forecasters give probabilities to single events, such as rain tomorrow, every day.
        hints:
          - Write down the percentage that you take it to mean. Would a friend write the same?
        explanation: |
          Estimative words have no agreed values, so one reader hears 10% and another 70%. A number,
          or a published scale, lets them act on the same risk.

  - id: online-seller
    topic: prediction
    skills: posterior-predictive
    source: Original; the figures are invented
    story: |
      On a trading site {careful_share:%} of sellers are careful, and the rest are sloppy. A careful
      seller sends {careful_late:%} of orders late, and a sloppy one {sloppy_late:%}, each order
      independently. You try a seller you know nothing about.
    values:
      careful_share: [0.8, 0.7, 0.75]
      careful_late: [0.05, 0.1]
      sloppy_late: [0.6, 0.5, 0.7]
    model:
      prior: {careful: careful_share, sloppy: rest}
      likelihood:
        late: {careful: careful_late, sloppy: sloppy_late}
        on_time: rest
    labels:
      all: {who: sellers}
      careful: {is: the seller is careful, who: careful sellers, does: are careful}
      sloppy: {is: the seller is sloppy, who: sloppy sellers, does: are sloppy}
      late: {is: the order is late, who: sellers who send the order late, does: send an order late}
      on_time: {is: the order is on time, who: sellers who send the order on time, does: send an order on time}
    parts:
      - ask: What is the probability that your first order is late?
        answer: P(late)
        explanation: This is a prior predictive probability, as it uses no data about this seller.
      - ask: It is late. What is the probability that the seller is sloppy?
        answer: P(sloppy | late)
      - ask: You order from the same seller again. What is the probability that this order is late too?
        answer: P(late | late)
        explanation: This is a posterior predictive probability. The sum is the first one again, with posteriors in place of priors.

  - id: posterior-or-predictive
    kind: concept
    topic: prediction
    skills: posterior-predictive
    source: Original
    story: |
      A batch of concrete may or may not be weak, and no test of it is perfect. One sample has been
      tested and failed. A second is about to be tested.
    parts:
      - ask: Which of these is a posterior predictive probability?
        choices:
          - text: P(weak batch | first fails)
            feedback: That is a posterior. It is about a hypothesis, not about a result still to come.
          - text: P(second fails | weak batch)
            feedback: That is a likelihood. It takes the state of the batch as known.
          - text: P(second fails | first fails)
            correct: true
          - text: P(first fails)
            feedback: That predicts a result, but from before there was any data.
        hints:
          - '"Predictive" says what the probability is of. "Posterior" says what is given.'
        explanation: |
          Priors and posteriors are probabilities of hypotheses. Predictive probabilities are of
          results, either before the data (prior predictive) or after it (posterior predictive).

  - id: three-coins
    topic: prediction
    skills: posterior-predictive
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: &three-coins |
      Three coins look the same. Coin A is fair, coin B lands heads with probability {b}, and coin C
      with probability {c}. You take one at random, and make every toss with it.
    values:
      b: [0.6, 0.7, 0.3, 0.2]
      c: [0.9, 0.8, 0.95]
    model: &coin-model
      prior: [A, B, C]
      likelihood:
        heads: {A: 0.5, B: b, C: c}
        tails: rest
    labels:
      all: &picks {who: coins picked this way}
      A: &A {is: you hold coin A, who: coins like A, does: are like A}
      B: &B {is: you hold coin B, who: coins like B, does: are like B}
      C: &C {is: you hold coin C, who: coins like C, does: are like C}
      heads: &heads {is: the coin lands heads, who: coins that land heads, does: land heads}
      tails: &tails {is: the coin lands tails, who: coins that land tails, does: land tails}
    parts:
      - ask: What is the prior predictive probability of heads on the first toss?
        answer: P(heads)
        expect: 2/3
      - ask: It lands heads. What is the probability that you hold coin A?
        answer: P(A | heads)
        expect: 1/4
      - ask: After that head, what is the probability that you hold coin B?
        answer: P(B | heads)
        expect: 3/10
      - ask: And the probability that you hold coin C?
        answer: P(C | heads)
        expect: 9/20
      - ask: What is the posterior predictive probability of heads on the second toss?
        answer: P(heads | heads)
        expect: 71/100
        explanation: |
          The coin has not changed, but your view of it has. The head moved weight towards the coins
          that favour heads, so the prediction rose from {P(heads):%}.

  - id: three-coins-best-guess
    kind: concept
    topic: prediction
    skills: posterior-predictive
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: *three-coins
    values: {b: 0.6, c: 0.9}
    model: *coin-model
    data:
      one_head: {heads: 1, tails: 4}
      four_heads: {heads: 4, tails: 1}
    labels:
      all: *picks
      A: *A
      B: *B
      C: *C
      heads: *heads
      tails: *tails
      one_head: &one-head {name: 1 head in 5, is: five tosses give one head, who: coins that give one head in five, does: give one head in five}
      four_heads: {name: 4 heads in 5, is: five tosses give four heads, who: coins that give four heads in five, does: give four heads in five}
    parts:
      - ask: Five tosses give one head. Without calculating, which is nearest to the probability of heads on the sixth?
        answer: P(heads | one_head)
        expect: 0.5
        choices:
          - text: 0.2
            feedback: That is the share of heads so far. Does any of the coins land heads so seldom?
          - text: 0.4
            feedback: That meets the data halfway. But can an average of these three coins be so low?
          - text: 0.5
          - text: 0.7
            feedback: That is about the prediction before any toss. Four tails should move it.
          - text: 0.9
            feedback: Coins do not make up for past tails, and this data points away from coin C.
        hints:
          - The prediction is a weighted average of the three coins' chances. Which coin does the data favour?
        explanation: The data favours the fair coin. However many tails you see, the prediction cannot fall below that coin's chance.
      - ask: Suppose the five tosses had given four heads. Which is nearest then?
        answer: P(heads | four_heads)
        expect: 0.7
        choices:
          - text: 0.5
            feedback: That would need you to be nearly sure of the fair coin, which this data favours least.
          - text: 0.7
          - text: 0.8
            feedback: That is the share of heads so far. Five tosses leave plenty of weight on coins A and B.
          - text: 0.9
            feedback: That would need you to be sure of coin C. The others often give four heads in five too.
        hints:
          - Does four heads in five rule out any of the coins, or only tilt the weights a little?
        explanation: All three coins give four heads fairly often, so the prediction rises only a little from 2/3.
      - ask: Now calculate it. After four heads in five, what is the probability of heads on the sixth toss?
        answer: P(heads | four_heads)
        expect: 52889/74350

  - id: three-coins-five-tosses
    topic: prediction
    skills: posterior-predictive
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: *three-coins
    values:
      b: [0.6, 0.7, 0.3, 0.2]
      c: [0.9, 0.8, 0.75]
    model: *coin-model
    data:
      one_head: {heads: 1, tails: 4}
    labels: {all: *picks, A: *A, B: *B, C: *C, heads: *heads, tails: *tails, one_head: *one-head}
    parts:
      - ask: What is the probability that five tosses give exactly one head, in any position?
        answer: P(one_head)
        expect: 467/6000
      - ask: That is what happens. What is the probability that you hold coin A?
        answer: P(A | one_head)
        expect: 625/934
      - ask: After those five tosses, what is the probability that you hold coin B?
        answer: P(B | one_head)
        expect: 768/2335
        allow: prior  # with the lecture's numbers, 0.329 is next to 1/3
      - ask: And the probability that you hold coin C?
        answer: P(C | one_head)
        expect: 9/4670
        hints:
          - This one is small, so work from its own numerator. Taking rounded posteriors from 1 can spoil it.
      - ask: What is the probability of heads on the sixth toss?
        answer: P(heads | one_head)
        expect: 12461/23350

  - id: order-of-tosses
    kind: concept
    topic: prediction
    skills: order-of-data
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: |
      Ana and Raj each take a coin at random from a set of three, whose chances of heads are 0.5,
      0.6 and 0.9. Each has a set of their own. Ana tosses a head and then four tails. Raj tosses
      four tails and then a head.
    parts:
      - ask: Who should be surer that they hold the fair coin?
        choices:
          - text: Ana, as her latest tosses were tails
            feedback: A coin does not change as it is tossed, so a recent toss counts no more than an old one.
          - text: Raj, as he began with a run of tails
            feedback: Early tosses get no extra weight. Write out each person's likelihood for one coin.
          - text: Neither, as their likelihoods match
            correct: true
        hints:
          - For the 0.6 coin, write the chance of each sequence as a product of five numbers.
        explanation: Each likelihood is a product of the same five numbers in a different order, so the posteriors are the same.
      - ask: Who should give the higher probability to heads on their next toss?
        choices:
          - text: Neither, as their weights match
            correct: true
          - text: Ana, as she is now due a head
            feedback: No coin remembers its tails. The past matters only for what it says about which coin it is.
          - text: Raj, as he has just had a head
            feedback: Ana has had a head too. Does it tell her less about her coin for having come first?
        hints:
          - A prediction uses only each coin's chance of heads, and the posteriors.
        explanation: The same posteriors give the same prediction. With independent tosses, only the counts matter.

  - id: restocked-lake
    topic: prediction
    skills: posterior-predictive
    source: Original; the figures are invented
    story: |
      A lake was restocked last year with probability {restocked_chance}. Each fish you catch is,
      independently, one of three kinds, with these chances.

                     trout  perch  pike
          restocked  {trout_rate:.1f}    {0.9 - trout_rate:.1f}    0.1
          untouched  0.1    {perch_rate:.1f}    {0.9 - perch_rate:.1f}
    values:
      restocked_chance: [0.4, 0.25, 0.3]
      trout_rate: [0.6, 0.7]
      perch_rate: [0.5, 0.6]
    model:
      prior: {restocked: restocked_chance, untouched: rest}
      likelihood:
        trout: {restocked: trout_rate, untouched: 0.1}
        perch: {restocked: 0.9 - trout_rate, untouched: perch_rate}
        pike: rest
    labels:
      all: {who: lakes}
      restocked: {is: the lake was restocked, who: restocked lakes, does: were restocked}
      untouched: {is: the lake was left untouched, who: untouched lakes, does: were left untouched}
      trout: {is: you catch a trout, who: lakes that yield a trout, does: yield a trout}
      perch: {is: you catch a perch, who: lakes that yield a perch, does: yield a perch}
      pike: {is: you catch a pike, who: lakes that yield a pike, does: yield a pike}
    parts:
      - ask: Give the prior predictive distribution for your first fish, as a probability for each kind.
        answer: distribution(outcomes)
      - ask: It is a trout. Give the posterior predictive distribution for your second fish.
        answer: distribution(outcomes | trout)
        explanation: One update serves for all three predictions. Each distribution adds up to 1, which is a handy check.

  - id: carrier-mother
    topic: prediction
    skills: posterior-predictive
    source: A traditional exercise in genetics, simplified
    story: |
      From her family tree, a woman has probability {risk:/} of carrying a gene for haemophilia. If
      she does, each son has the condition with probability 1/2, independently. If she does not, no
      son has it. Her {sons} sons so far are unaffected.
    values:
      risk: [0.25, 2/3, 0.125]
      sons: [2, 3, 4]
    model:
      prior: {carrier: risk, non_carrier: rest}
      likelihood:
        affected: {carrier: 1/2, non_carrier: 0}
        unaffected: rest
    data:
      family: {unaffected: sons}
    labels:
      all: {who: such mothers}
      carrier: {is: she is a carrier, who: carriers, does: are carriers}
      non_carrier: {name: non-carrier, is: she is not a carrier, who: non-carriers, does: are not carriers}
      affected: {is: a son is affected, who: mothers whose son is affected, does: have an affected son}
      unaffected: {is: a son is unaffected, who: mothers whose son is unaffected, does: have an unaffected son}
      family: {name: "{sons} unaffected", is: "her {sons} sons are unaffected", who: "mothers of {sons} unaffected sons", does: "have {sons} unaffected sons"}
    parts:
      - ask: She is expecting another son. What is the probability that he is affected?
        answer: P(affected | family)
        explanation: Each unaffected son makes it less likely that she is a carrier, but no number of them rules it out.
        mistakes:
          - id: posterior-for-prediction
            answer: P(carrier | family)
            feedback: That matches the probability that she is a carrier. Even a carrier's son may be unaffected.

  - id: backup-drives
    topic: prediction
    source: Original; the figures are invented
    story: |
      You buy two drives from the same batch, so that one can back up the other. Of all batches
      {flawed_share:%} are flawed. A drive fails within a year with probability {flawed_fails} if its
      batch is flawed, and {sound_fails} if it is sound. Within a batch, drives fail independently.
    values:
      flawed_share: [0.1, 0.05, 0.2]
      flawed_fails: [0.5, 0.4, 0.6]
      sound_fails: [0.05, 0.1]
    model:
      prior: {flawed: flawed_share, sound: rest}
      likelihood:
        fails: {flawed: flawed_fails, sound: sound_fails}
        lasts: rest
    data:
      both_fail: {fails: 2}
    labels:
      all: {who: batches}
      flawed: {is: the batch is flawed, who: flawed batches, does: are flawed}
      sound: {is: the batch is sound, who: sound batches, does: are sound}
      fails: {is: the drive fails, who: batches whose drive fails, does: give a drive that fails}
      lasts: {is: the drive lasts, who: batches whose drive lasts, does: give a drive that lasts}
      both_fail: {name: both fail, is: both drives fail, who: batches where both drives fail, does: give two drives that fail}
    parts:
      - ask: What is the probability that both fail within a year?
        answer: P(both_fail)
      - ask: Would two drives from separate batches, each picked at random, be less likely to fail together?
        choices:
          - text: No, as each drive has the same risk
            correct: P(fails)^2 = P(both_fail)
            feedback: Each alone does. But when they share a batch, what does one failure say about the other drive?
          - text: Yes, as they share no hidden cause
            correct: P(fails)^2 < P(both_fail)
          - text: No, as that risks two flawed batches
            correct: P(fails)^2 > P(both_fail)
            feedback: You are more likely to meet a flawed batch. But to lose your files, both drives must fail.
        hints:
          - Drives from separate batches are independent. Find the chance that one drive fails, and square it.
        explanation: |
          From separate batches both fail with probability {P(fails)^2}, against {P(both_fail)} from
          one batch. Results that share an unknown tend to go together.

  - id: penalty-taker
    topic: prediction
    skills: posterior-predictive
    source: Original; the figures are invented
    story: |
      A coach thinks that a new player is a penalty specialist with probability {belief}, and
      otherwise ordinary. A specialist scores {specialist_rate:%} of penalties and an ordinary player
      {ordinary_rate:%}, each kick independently. The player misses her first.
    values:
      belief: [0.6, 0.3, 0.75]
      specialist_rate: [0.9, 0.8]
      ordinary_rate: [0.6, 0.5, 0.4]
    model:
      prior: {specialist: belief, ordinary: rest}
      likelihood:
        goal: {specialist: specialist_rate, ordinary: ordinary_rate}
        miss: rest
    labels:
      all: {who: new players}
      specialist: {is: she is a specialist, who: specialists, does: are specialists}
      ordinary: {is: she is ordinary, who: ordinary players, does: are ordinary}
      goal: {is: she scores, who: players who score, does: score}
      miss: {is: she misses, who: players who miss, does: miss}
      2 goal: {name: 2 goals, is: she scores twice in two kicks, who: players who score both, does: score twice in two kicks}
      1 goal in 2: {name: 1 goal, is: she scores once in two kicks, who: players who score once, does: score once in two kicks}
      0 goal in 2: {name: 0 goals, is: she misses twice in two kicks, who: players who miss both, does: miss twice in two kicks}
      at least 2 goal in 3: {name: 2 or 3 goals, is: she scores at least twice in three kicks, who: players who score at least twice, does: score at least twice in three kicks}
    parts:
      - ask: Give the probabilities of 0, 1 and 2 goals from her next two penalties.
        answer: distribution(goal in 2 | miss)
      - ask: Still knowing only of that one miss, what is the probability that she scores at least two of her next three?
        answer: P(at least 2 goal in 3 | miss)

  - id: run-of-sixes
    topic: prediction
    skills: posterior-predictive
    source: Original; the figures are invented
    story: |
      One die in {dice} at a fairground is loaded, and shows a six half the time. The others are
      fair. You are handed one at random, and roll {sixes} sixes in a row.
    values:
      dice: [20, 50, 100, 10]
      sixes: [3, 4]
    model:
      prior: {loaded: 1 / dice, fair: rest}
      likelihood:
        six: {loaded: 1/2, fair: 1/6}
        other: rest
    data:
      run: {six: sixes}
    labels:
      all: {who: dice}
      loaded: {is: the die is loaded, who: loaded dice, does: are loaded}
      fair: {is: the die is fair, who: fair dice, does: are fair}
      six: {is: the die shows a six, who: dice that show a six, does: show a six}
      other: {name: no six, is: the die shows no six, who: dice that show no six, does: show no six}
      run: {name: "{sixes} sixes", is: "you roll {sixes} sixes in a row", who: "dice that show {sixes} sixes", does: "show {sixes} sixes in a row"}
    parts:
      - ask: What has the run done to the probability of a six on your next roll?
        choices:
          - text: Lowered it, as other numbers are due
            correct: P(six | run) < P(six)
            feedback: That is the gambler's fallacy. No die keeps count of what it owes.
          - text: Nothing, as the rolls are independent
            correct: P(six | run) = P(six)
            feedback: That would be so if you knew which kind of die you held. Do you?
          - text: Raised it, as it hints at loading
            correct: P(six | run) > P(six)
        hints:
          - The rolls cannot change the die. Can they change what you believe about it?
        explanation: The rolls are independent given the die. While the die is unknown, each one helps to predict the next.
      - ask: What is the probability of a six on your next roll?
        answer: P(six | run)
        mistakes:
          - id: posterior-for-prediction
            answer: P(loaded | run)
            feedback: That matches the probability that the die is loaded. Now let each kind of die predict the roll.
