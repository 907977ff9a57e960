id: bayes-tutor
title: Many hypotheses
topics:
  many-hypotheses:
    title: Many hypotheses
    lesson: |
      More hypotheses need more rows, and no new ideas. A bag holds 1, 2 or 3 gold beads among 4,
      each count equally likely. You take out a bead, and it is gold.

        gold   prior  likelihood  numerator  posterior
        1       1/3      1/4        1/12        1/6
        2       1/3      2/4        2/12        2/6
        3       1/3      3/4        3/12        3/6

      The last column is the posterior distribution. Its entries add up to 1, and the likelihoods need not.

      The work is in the likelihoods. In each row, suppose that its hypothesis is true, and ask how
      likely it is that you would see just what you saw.

      - If the data could not happen, write 0. That row is out for good.
      - If there are several independent results, multiply their chances.
      - If draws are not put back, count what is left before each one.
      - If the results could come in any order, find the chance of one order, and multiply by the
        number of orders.
      - If there are two stages, give each path through them its own row.

questions:
  - id: five-dice
    topic: many-hypotheses
    source: After the dice problem in Allen Downey, Think Bayes
    story: |
      A games shop keeps five fair dice in a cup, with 4, 6, 8, 12 and 20 sides, each numbered from
      1 up. The owner takes one at random, rolls it behind a screen and calls out "{call}".
    values:
      call: [5, 6, 3, 2]
      later: [7, 8]
    model:
      hypotheses: {sides: [4, 6, 8, 12, 20]}
      prior: uniform
      outcomes: {roll: {from: 1, to: 20}}
      likelihood:
        roll: 1/sides if roll <= sides else 0
    data:
      both: [roll = call, roll = later]
    labels:
      all: {who: games}
      sides: {is: "the die has {sides} sides"}
      sides = 4: {is: the die has 4 sides, who: games with the 4-sided die}
      sides = 6: {is: the die has 6 sides, who: games with the 6-sided die}
      sides = 8: {is: the die has 8 sides, who: games with the 8-sided die}
      sides = 12: {is: the die has 12 sides, who: games with the 12-sided die}
      sides = 20: {is: the die has 20 sides, who: games with the 20-sided die}
      roll: {is: "the roll is {roll}"}
      roll = call: {is: "the roll is {call}", who: "games that start with a {call}", does: "start with a {call}"}
      both: {name: "{call} then {later}", is: "the rolls are {call} and then {later}"}
    parts:
      - ask: Suppose that it is the 12-sided die. What is the probability of rolling a {call}?
        answer: P(roll = call | sides = 12)
        expect: 1/12
        hints:
          - The die is fair, so all its sides are equally likely. How many of them show a {call}?
        steps:
          - ask: How many equally likely sides does this die have?
            answer: 12
          - ask: How many of them show a {call}?
            answer: 1
      - ask: Given the call of "{call}", what is the probability that the die has 6 sides?
        answer: P(sides = 6 | roll = call)
        expect: 20/51
      - ask: |
          The owner rolls the same die again and calls "{later}". Give the posterior probability of
          each die after both rolls.
        answer: distribution(sides | both)
        expect: [0, 0, 225/361, 100/361, 36/361]
        explanation: |
          The 20-sided die could have made both rolls, but it spreads its chances over many more
          numbers. The smallest die that fits the data gains the most.

  - id: healthy-sibling
    topic: many-hypotheses
    source: A classic of genetics, retold; the screening figure is invented
    story: |
      A recessive condition appears only in people with two copies of a gene variant. Each of Ines's
      parents has one copy, and passes it on with probability 1/2, independently of the other. Ines
      does not have the condition.
    values:
      detects: [0.8, 0.6, 0.7, 0.85, 0.75]
    model:
      prior: {clear: 1/4, carrier: 1/2, affected: 1/4}
      tests:
        health:
          well: {clear: 1, carrier: 1, affected: 0}
        screen:
          missed: {clear: 1, carrier: 1 - detects, affected: 1 - detects}
    labels:
      all: {who: children of such parents}
      clear: {name: no copies, is: Ines has no copies, who: children with no copies, does: have no copies}
      carrier: {name: one copy, is: Ines has one copy, who: children with one copy, does: have one copy}
      affected: {name: two copies, is: Ines has two copies, who: children with two copies, does: have two copies}
      not carrier: {is: Ines has no copies or two}
      well: {name: healthy, is: Ines is healthy, who: healthy children, does: are healthy}
      missed: {name: nothing found, is: the screen finds nothing, who: children with a clear screen, does: have a clear screen}
    parts:
      - ask: What is the probability that Ines has exactly one copy?
        answer: P(carrier | well)
        expect: 2/3
        hints:
          - List the four equally likely ways in which her parents can pass the variant on, or not.
      - ask: |
          A screen finds the variant in {detects:%} of people who have it, and never in anyone else.
          It finds nothing in Ines. What is the probability now that she has one copy?
        answer: P(carrier | well, missed)
        expect: 2/7

  - id: still-no-bus
    topic: many-hypotheses
    skills: read-likelihood
    source: Original; the figures are invented
    story: |
      At a stop with no timetable, you think that buses come exactly every 10, 15, 20 or 30 minutes,
      each gap equally likely. You arrive at a random moment, so the next bus is equally likely to
      come in any minute of the gap. You have now waited {waited} minutes, and no bus has come.
    values:
      waited: [12, 6, 9, 3]
    model:
      hypotheses: {gap: [10, 15, 20, 30]}
      prior: uniform
      outcomes: {minute: {from: 1, to: 30}}
      likelihood:
        minute: 1 / gap if minute <= gap else 0
    data:
      no_bus: [minute > waited]
    labels:
      all: {who: stops like this}
      gap: {is: "buses come every {gap} minutes"}
      gap = 10: {is: buses come every 10 minutes, who: stops with a gap of 10}
      gap = 15: {is: buses come every 15 minutes, who: stops with a gap of 15}
      gap = 20: {is: buses come every 20 minutes, who: stops with a gap of 20}
      gap = 30: {is: buses come every 30 minutes, who: stops with a gap of 30}
      minute: {is: "the bus comes in minute {minute}"}
      no_bus: {name: no bus yet, is: "no bus comes in the first {waited} minutes", who: stops with no bus yet, does: have no bus yet}
    parts:
      - ask: Fill in the update table for your wait so far.
        table: no_bus
        expect: [0, 1/6, 1/3, 1/2]
        hints:
          - With a gap of 20, the bus is still to come if it is due in any of the last {20 - waited} minutes of the 20.
      - ask: The bus comes at last, in minute 18 of your wait. Which gap is now the likeliest?
        choices:
          - text: 15 minutes
            feedback: With that gap, could you have waited so long?
          - text: 20 minutes
            correct: true
          - text: 30 minutes
            feedback: That led while you were still waiting. Now ask how likely each gap makes this exact minute.
          - text: 20 and 30 tie
            feedback: Both are still possible. Do they give minute 18 the same chance?
        hints:
          - Start again from the equal priors. The data is now "minute 18", which says all that the wait said.
        explanation: |
          Minute 18 has likelihood 1/20 under one gap and 1/30 under the other, and 0 under the rest.
          "Not yet" favours long gaps, but an exact time favours the shortest gap that fits.

  - id: two-urns-two-reds
    topic: many-hypotheses
    source: A classic urn problem, retold
    story: |
      The tall urn holds {tall_red} red balls and {tall_blue} blue. The squat urn holds {squat_red}
      red and {squat_blue} blue. You choose an urn by tossing a fair coin, and take out two balls,
      one after the other, without putting the first back. Both are red.
    values:
      tall_red: [3, 4, 5]
      tall_blue: [1, 2]
      squat_red: [2, 3]
      squat_blue: [2, 3, 4]
    require: P(tall | two_reds) > 0.55
    model:
      prior: [tall, squat]
      without_replacement:
        red: {tall: tall_red, squat: squat_red}
        blue: {tall: tall_blue, squat: squat_blue}
    data:
      two_reds: [red, red]
    labels:
      all: {who: games like this}
      tall: {is: the urn is the tall one, who: games with the tall urn, does: use the tall urn}
      squat: {is: the urn is the squat one, who: games with the squat urn, does: use the squat urn}
      red: {is: the ball is red}
      blue: {is: the ball is blue}
      two_reds: {name: two reds, is: both balls are red, who: games with two reds, does: give two reds}
    parts:
      - ask: What is the probability of two reds if the urn is the squat one?
        answer: P(two_reds | squat)
        expect: 1/6
        hints:
          - Once one red is out, how many reds are left, and how many balls?
      - ask: What is the probability that you chose the tall urn?
        answer: P(tall | two_reds)
        expect: 3/4
        allow: added-factors  # adding the two factors gives the same odds for the classic urns

  - id: missing-row
    kind: concept
    topic: many-hypotheses
    skills: choosing-hypotheses
    source: Original; the figures are invented
    story: |
      A mechanic lists three causes of a rattle, and gives them equal priors. Then she finds oil on
      the floor. Its likelihood is tiny under all three: 0.0001, 0.0001 and 0.0018. Her table gives
      the third cause a posterior of 0.9.
    parts:
      - ask: What should she make of that 0.9?
        choices:
          - text: It is a slip, since such tiny likelihoods must give tiny posteriors
            feedback: Try the division. The total is tiny too.
          - text: It holds only if the true cause is on her list, which is now in doubt
            correct: true
          - text: It shows that the third cause would leave oil nine times out of ten
            feedback: That reads the posterior as a likelihood. The story gives that one as 0.0018.
          - text: It would stay at 0.9 even if she added a fourth cause to her list
            feedback: A new row brings a new numerator. What would that do to the total?
        hints:
          - The posteriors add up to 1 however badly every row explains the data.
        explanation: |
          A table only compares the hypotheses in it. When the data is a surprise under all of them,
          look for one that you left out: even with a small prior, it could take most of the total.

  - id: lift-sensor
    topic: many-hypotheses
    source: Original; the figures are invented
    story: |
      At lunchtime a lift carries 2, 3, 4 or 5 people, on 40%, 30%, 20% and 10% of its trips. A
      ceiling sensor counts them. It counts one too few on {under:%} of trips and one too many on
      {over:%}, whatever the load, and is otherwise right. On this trip it reads {shown}.
    values:
      under: [0.2, 0.25, 0.3]
      over: [0.1, 0.05, 0.15]
      shown: [4, 3]
    model:
      hypotheses: {riders: [2, 3, 4, 5]}
      prior: (6 - riders) / 10
      outcomes: {reading: {from: 1, to: 6}}
      likelihood:
        reading: >
          under if reading = riders - 1 else over if reading = riders + 1
          else 1 - under - over if reading = riders else 0
    labels:
      all: {who: trips}
      riders: {is: "the lift holds {riders} people"}
      riders = 2: {is: the lift holds 2 people, who: trips with 2 people}
      riders = 3: {is: the lift holds 3 people, who: trips with 3 people}
      riders = 4: {is: the lift holds 4 people, who: trips with 4 people}
      riders = 5: {is: the lift holds 5 people, who: trips with 5 people}
      reading: {is: "the sensor reads {reading}"}
      reading = shown: {is: "the sensor reads {shown}", who: "trips that read {shown}", does: "read {shown}"}
    parts:
      - ask: Give the posterior probability of each number of people.
        answer: distribution(riders | reading = shown)
        expect: [0, 3/19, 14/19, 2/19]
        hints:
          - For each true number, ask which error, if any, would make the sensor read {shown}.
      - ask: What is the probability that the lift holds at least {shown} people?
        answer: P(riders >= shown | reading = shown)
        expect: 16/19

  - id: pea-pollen
    topic: many-hypotheses
    source: Original, on Mendel's rules for seed colour; the garden's figures are invented
    story: |
      A pea seed is green only if both parents pass on the allele y. Otherwise it is yellow. A
      parent passes on either of its two alleles with equal chance, afresh for each seed.

      A gardener pollinates a Yy plant from one plant picked at random from a bed of {n_pure} YY,
      {n_mixed} Yy and {n_green} yy plants. The pod holds {yellows} yellow seeds and one green.
    values:
      n_pure: [5, 8, 10]
      n_mixed: [3, 4, 6]
      n_green: [2, 5]
      yellows: [3, 4, 2]
    model:
      weights: {pure: n_pure, mixed: n_mixed, recessive: n_green}
      likelihood:
        green: {pure: 0, mixed: 1/4, recessive: 1/2}
        yellow: rest
    data:
      pod: {yellow: yellows, green: 1}
    labels:
      all: {who: pods}
      pure: {name: YY, is: the pollen parent is YY, who: pods from YY pollen}
      mixed: {name: Yy, is: the pollen parent is Yy, who: pods from Yy pollen}
      recessive: {name: yy, is: the pollen parent is yy, who: pods from yy pollen}
      green: {is: a seed is green, does: have a green first seed}
      yellow: {is: a seed is yellow}
      pod: {name: "{yellows} yellow and 1 green", is: "the pod has {yellows} yellow seeds and one green", who: pods like this one, does: look like this one}
    parts:
      - ask: If the pollen parent is Yy, what is the probability that any one seed is green?
        answer: P(green | mixed)
        expect: 1/4
        hints:
          - Both parents are then Yy, and each of them has to pass on its y.
        steps:
          - ask: What is the probability that the Yy plant that bears the pod passes on its y?
            answer: 1/2
          - ask: What is the probability that a Yy pollen parent passes on its y?
            answer: 1/2
        explanation: Each parent passes on y half of the time, so both do with probability 1/2 × 1/2.
      - ask: Give the posterior probability of each type of pollen parent, given the pod.
        answer: distribution(hypotheses | pod)
        expect: [0, 81/113, 32/113]
        hints:
          - Find the chance of a green seed under each type first. Can YY pollen give one at all?
        explanation: YY had the largest prior, and one green seed is enough to rule it out.

  - id: box-then-coin
    topic: many-hypotheses
    source: Original; the figures are invented
    story: |
      A conjuror's black box holds {black_fair} fair coins and 1 trick coin. Her white box holds 1
      fair coin and {white_trick} trick coins. A trick coin lands heads with probability {bias}. You
      pick a box at random, pick a coin from it at random, and toss that coin twice. It lands heads
      both times.
    values:
      black_fair: [4, 3, 2]
      white_trick: [3, 2, 4]
      bias: [0.75, 0.8, 0.7]
    model:
      prior: [black, white]
      then:
        black: {fair: black_fair / (black_fair + 1), trick: rest}
        white: {fair: 1 / (white_trick + 1), trick: rest}
      likelihood:
        heads: {fair: 1/2, trick: bias}
        tails: rest
    data:
      two_heads: [heads, heads]
    labels:
      all: {who: games like this}
      black: {is: the box is the black one, who: games with the black box, does: use the black box}
      white: {is: the box is the white one, who: games with the white box, does: use the white box}
      fair: {is: the coin is fair, who: games with a fair coin, does: use a fair coin}
      trick: {is: the coin is a trick coin, who: games with a trick coin, does: use a trick coin}
      black and fair: {who: games with a fair coin from the black box}
      black and trick: {who: games with a trick coin from the black box}
      white and fair: {who: games with a fair coin from the white box}
      white and trick: {who: games with a trick coin from the white box}
      heads: {is: the coin lands heads}
      tails: {is: the coin lands tails}
      two_heads: {name: two heads, is: both tosses land heads, who: games with two heads, does: give two heads}
    parts:
      - ask: Before any toss, what is the probability that you hold a trick coin?
        answer: P(trick)
        expect: 0.475
        hints:
          - There are two paths to a trick coin, one through each box.
      - ask: After the two heads, what is the probability that you hold a trick coin?
        answer: P(trick | two_heads)
        expect: 0.6706
      - ask: After the two heads, what is the probability that you picked the white box?
        answer: P(white | two_heads)
        expect: 0.6078
        explanation: |
          The tosses tell you about the box only by way of the coin, so they move your view of the
          box less than your view of the coin.

  - id: carton-of-fuses
    topic: many-hypotheses
    source: Original; the figures are invented
    story: |
      Fuses come in cartons of {size}. Of all cartons, {perfect:%} have no duds, {single:%} have one
      and the rest have two. An electrician opens a carton and tests {tested} different
      fuses, picked at random. They all work.
    values:
      size: [10, 8, 12]
      perfect: [0.6, 0.5, 0.55]
      single: [0.3, 0.25]
      tested: [3, 4]
    model:
      hypotheses: {duds: [0, 1, 2]}
      prior: perfect if duds = 0 else single if duds = 1 else 1 - perfect - single
      without_replacement:
        working: size - duds
        dud: duds
    data:
      sample: {working: tested}
    labels:
      all: {who: cartons}
      duds: {is: "the number of duds in the carton is {duds}"}
      duds = 0: {is: the carton has no duds, who: cartons with no duds, does: have no duds}
      duds = 1: {is: the carton has one dud, who: cartons with one dud, does: have one dud}
      duds = 2: {is: the carton has two duds, who: cartons with two duds, does: have two duds}
      duds >= 1: {is: the carton has at least one dud, who: cartons with a dud, does: have a dud}
      working: {is: the fuse works}
      dud: {is: the fuse is a dud}
      sample: {name: "{tested} work", is: "all {tested} tested fuses work", who: "cartons that pass {tested} tests", does: "pass {tested} tests"}
    parts:
      - ask: If the carton has two duds, what is the probability that all {tested} tested fuses work?
        answer: P(sample | duds = 2)
        expect: 7/15
        hints:
          - Each working fuse that is taken out leaves one fewer working fuse, and one fewer in all.
        steps:
          - ask: With two duds, what is the probability that the first fuse tested works?
            answer: (size - 2) / size
          - ask: If it does, what is the probability that the second works too?
            answer: (size - 3) / (size - 1)
      - ask: Given the tests, what is the probability that a dud is still hiding in the carton?
        answer: P(duds >= 1 | sample)
        expect: 77/257

  - id: how-many-dice
    topic: many-hypotheses
    skills: read-likelihood
    source: A classic dice puzzle, retold
    story: |
      In a board game, a spinner tells a player to roll one, two or three ordinary dice, each with
      probability 1/3. From the next room you hear only that her total is {heard}.
    values:
      heard: [4, 5, 6]
    model:
      hypotheses: {dice: [1, 2, 3]}
      prior: uniform
      likelihood:
        scored: C(heard - 1, dice - 1) / 6^dice
    labels:
      all: {who: turns}
      dice: {is: "the number of dice is {dice}"}
      dice = 1: {is: she rolled one die, who: turns with one die}
      dice = 2: {is: she rolled two dice, who: turns with two dice}
      dice = 3: {is: she rolled three dice, who: turns with three dice}
      scored: {name: "total {heard}", is: "the total is {heard}", who: "turns that total {heard}", does: "total {heard}"}
    parts:
      - ask: Three dice can land in 216 equally likely ways. How many of them total {heard}?
        answer: C(heard - 1, 2)
        as: count
        expect: 3
        method: own
        hints:
          - Order counts here, so 1, 1, {heard - 2} and {heard - 2}, 1, 1 are different ways.
          - Fix the first die at 1 and list what the other two can be. Then fix it at 2, and so on.
        steps:
          - ask: |
              If the first die shows 1, in how many ways can the other two make up the total of
              {heard}?
            answer: heard - 2
          - ask: In how many ways can they if the first die shows 2?
            answer: heard - 3
        explanation: |
          You can list them, or picture {heard} pips in a row and cut it in 2 of its {heard - 1} gaps.
          So the likelihood for three dice is {C(heard - 1, 2)}/216.
      - ask: Give the posterior probability of each number of dice.
        answer: distribution(dice | scored)
        expect: [12/19, 6/19, 1/19]
        hints:
          - Count the ways to total {heard} with one die, out of 6, and with two dice, out of 36.

  - id: marked-newts
    topic: many-hypotheses
    source: Original, on the mark and recapture method; the figures are invented
    story: |
      An ecologist thinks that a pond holds 10, 15 or 20 newts, each equally likely. She catches
      {tagged}, marks them and lets them go. A week later the same newts are there, all equally easy
      to catch. She nets three at once, and exactly {again} of them {verb} marked.
    values:
      tagged: [5, 4, 6]
      recapture:
        - {again: 2, verb: are}
        - {again: 1, verb: is}
    model:
      hypotheses: {newts: [10, 15, 20]}
      prior: uniform
      without_replacement:
        marked: tagged
        unmarked: newts - tagged
    data:
      catch: {marked: again, unmarked: 3 - again}
    labels:
      all: {who: ponds like this}
      newts: {is: "the pond holds {newts} newts"}
      newts = 10: {is: the pond holds 10 newts, who: ponds of 10 newts}
      newts = 15: {is: the pond holds 15 newts, who: ponds of 15 newts}
      newts = 20: {is: the pond holds 20 newts, who: ponds of 20 newts}
      marked: {is: the newt is marked}
      unmarked: {is: the newt is unmarked}
      catch: {name: "{again} marked in 3", is: "exactly {again} of the three {verb} marked", who: ponds with such a catch, does: give such a catch}
    parts:
      - ask: If the pond holds 10 newts, what is the probability of such a catch?
        answer: P(catch | newts = 10)
        expect: 5/12
        hints:
          - Netting three at once is the same as taking three in turn and putting none back.
          - Find the chance of one order of marked and unmarked newts, then count the orders.
        steps:
          - ask: What is the probability of one order, in which the marked ones are netted first?
            answer: C(tagged, again) * C(10 - tagged, 3 - again) / C(10, 3) / 3
          - ask: In how many orders can such a catch come?
            answer: 3
      - ask: Give the posterior probability of each size of population.
        answer: distribution(newts | catch)
        expect: [0.5425, 0.2862, 0.1713]
