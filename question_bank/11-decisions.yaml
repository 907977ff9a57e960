id: bayes-tutor
title: Decisions
topics:
  decisions:
    title: Decisions
    lesson: |
      A posterior says what to believe. To choose what to do, you also need the loss of each action
      under each hypothesis. Weigh the losses by their probabilities and add, to get the action's
      expected loss. The best action has the smallest.

                      rain (0.3)  dry (0.7)  expected loss
        take a coat       1           1          1.0
        leave it          5           0          1.5

      Dry is likelier, and still you take the coat. The two actions break even when the chance of
      rain is 1/5, and above that the coat wins.

      When data arrives, update first and weigh the losses by the posterior.

      When the action is to guess a number, the loss picks the summary: the median if you pay for
      the size of your error, the mean if you pay its square, and the mode if only a hit counts.

      A test is worth the expected loss that it saves. Find the best action after each result, weigh
      those losses by the chances of the results, and compare with your best without the test. If no
      result could change your action, the test is worth nothing.

questions:
  - id: grit-the-roads
    topic: decisions
    skills: expected-loss
    source: Original; the figures are invented
    story: |
      The chance of ice tonight is {chance:%}. Gritting a village's roads costs £{cost}, and prevents
      all damage. If the roads are left and ice forms, the damage comes to £{damage:,}.
    values:
      chance: [0.15, 0.25, 0.12, 0.3]
      cost: [400, 350, 600]
      damage: [3000, 1800, 2200]
    model:
      prior: {ice: chance, mild: rest}
      losses:
        grit: {ice: cost, mild: cost}
        leave: {ice: damage, mild: 0}
    labels:
      all: {who: nights like this}
      ice: {is: ice forms, who: icy nights, does: are icy}
      mild: {name: no ice, is: no ice forms, who: nights without ice, does: have no ice}
      grit: grit the roads
      leave: leave the roads
    parts:
      - ask: What is the expected loss of leaving the roads, in pounds?
        answer: loss(leave)
        expect: 450
      - ask: Which action has the smaller expected loss?
        answer: best(action)
        choices:
          - text: Grit
            feedback: Gritting is paid for whether or not ice forms, so its whole cost counts.
          - text: Leave
            feedback: Ice is unlikely but costly, so its chance and its damage both count.
        hints:
          - The loss from gritting is the same in any weather, so that is its expected loss too.
        explanation: Gritting loses £{cost:,} for certain. Leaving the roads loses £{chance * damage:,} on average.
      - ask: At what probability of ice would the two actions have the same expected loss?
        answer: chance where loss(grit) = loss(leave)
        as: probability
        expect: 2/15
        hints:
          - Call that probability x. Leaving the roads then loses x × £{damage:,} on average.
        steps:
          - ask: What is the loss from gritting, in pounds, whatever the weather?
            answer: cost
          - ask: What would be the expected loss of leaving the roads, if the chance of ice were 1%?
            answer: damage / 100
        explanation: x × {damage:,} = {cost} gives x = {cost} ÷ {damage:,}. At any higher chance of ice, gritting is best.

  - id: needless-evacuation
    kind: concept
    topic: decisions
    skills: expected-loss
    source: Original; the figures are invented
    story: |
      A gas sensor in a school goes off. The head works out that a real leak has a probability of
      only 3%, and clears the building all the same. It turns out that there was no leak.
    parts:
      - ask: What would show that she decided badly?
        choices:
          - text: Nothing more is needed, since there turned out to be no leak
            feedback: She could not know that then. A sound choice can meet either outcome.
          - text: Nothing more is needed, since a false alarm was far likelier
            feedback: That goes by probability alone. Are the two possible errors equally bad?
          - text: That the lost lessons outweighed 3% of the harm from a leak
            correct: true
          - text: That the sensor had raised false alarms several times before
            feedback: That belongs in the 3%, which she has already worked out. What else does a decision need?
        hints:
          - Write down the expected loss of staying, and the loss of leaving.
        explanation: |
          Judge a decision by its expected loss, given what was known at the time. It can be right
          to act on an unlikely danger, and to be proved needless most times that you do.

  - id: blight-spores
    topic: decisions
    source: Original; the figures are invented
    story: |
      Blight reaches a potato field in {share:%} of seasons. A spore trap gives a warning in {hit:%}
      of blight seasons and {noise:%} of the others. Spraying costs £{cost}, and saves the crop.
      Unsprayed blight costs £{damage:,}.
    values:
      share: [0.1, 0.05, 0.15]
      hit: [0.8, 0.7, 0.9]
      noise: [0.25, 0.15, 0.35]
      cost: [300, 450, 700]
      damage: [2000, 1600, 2400]
    model:
      prior: {blight: share, clean: rest}
      likelihood:
        warning: {blight: hit, clean: noise}
        quiet: rest
      losses:
        spray: {blight: cost, clean: cost}
        wait: {blight: damage, clean: 0}
    labels:
      all: {who: seasons}
      blight: {is: blight reaches the field, who: blight seasons, does: have blight}
      clean: {name: no blight, is: the field stays clean, who: seasons without blight, does: have no blight}
      warning: {is: the trap gives a warning, who: seasons with a warning, does: have a warning}
      quiet: {is: the trap stays quiet, who: seasons with no warning, does: have no warning}
    parts:
      - ask: The trap gives a warning. What is the expected loss of waiting, unsprayed, in pounds?
        answer: loss(wait | warning)
        expect: 524.6
      - ask: After the warning, which action is best?
        answer: best(action | warning)
        choices:
          - text: Wait
            feedback: Waiting risks the damage, weighed by the chance of blight after the warning.
          - text: Spray
            feedback: The spray is paid for even when the warning is false, so its whole cost counts.
        hints:
          - Spraying costs £{cost} either way. Is the expected loss of waiting more than that, or less?
        explanation: |
          After a warning, blight has probability {P(blight | warning)}. Spraying pays when that is
          above {cost} ÷ {damage:,}.

  - id: junk-folder-threshold
    kind: board
    topic: decisions
    skills: expected-loss
    source: Original; the figures are invented
    story: |
      A mail filter works out the probability that each message is spam. Its owner says that losing
      a real message to the junk folder is {worse} times as bad as finding a spam in the inbox. A
      message in the right place loses nothing.
    values:
      worse: [9, 4, 7, 15]
    parts:
      - ask: At what probability of spam do junking and delivering have the same expected loss?
        answer: worse / (worse + 1)
        as: probability
        expect: 0.9
        hints:
          - Call the probability of spam p. Delivering loses 1 if it is spam, so its expected loss is p.
          - Junking loses {worse} if it is real. Solve p = {worse} × (1 − p).
        mistakes:
          - id: complement
            answer: 1 / (worse + 1)
            feedback: That matches the chance that the message is real at the break-even point.
          - id: losses-treated-as-equal
            answer: 1/2
            feedback: A half is the break-even point only when the two errors are equally bad.
        steps:
          - ask: |
              Count a spam in the inbox as a loss of 1. If a message is spam with probability 0.6,
              what is the expected loss of delivering it?
            answer: 0.6
          - ask: What is the expected loss of junking that message?
            answer: worse * 0.4
        explanation: |
          p = {worse} × (1 − p) gives p = {worse}/{worse + 1}. Put another way, junk a message once
          the odds on spam pass {worse} to 1, the ratio of the two losses.
      - ask: The owner starts to get twice as much spam, and minds each error as much as before. What happens to that break-even probability?
        choices:
          - text: It stays, since the losses alone set it
            correct: true
          - text: It falls, so that more mail is junked
            feedback: More mail will be junked. But is that because the bar moves, or because more messages clear it?
          - text: It rises, to protect the real messages
            feedback: Look at what went into the break-even point. Has any of it changed?
        hints:
          - Did you use the share of spam to find the break-even point?
        explanation: The prior moves each message's posterior. The losses set the bar that the posterior must clear.

  - id: how-sure-to-convict
    topic: decisions
    source: Original; the figures are invented
    story: |
      A juror holds that convicting an innocent person is {worse} times as bad as acquitting a guilty
      one, and that a right verdict loses nothing. She starts with odds of guilt of 1 to {pool}. A
      shoe print then has a Bayes factor of {shoe} for guilt, and a phone record a factor of {phone}.
      The two are independent, given guilt or innocence.
    values:
      worse: [10, 20, 5]
      pool: [100, 50, 200]
      shoe: [40, 60, 90]
      phone: [15, 12, 25]
    require: shoe * phone != worse * pool
    model:
      prior: {guilty: 1:pool, innocent: rest}
      factors: {print: shoe, record: phone}
      losses:
        convict: {guilty: 0, innocent: worse}
        acquit: {guilty: 1, innocent: 0}
    labels:
      guilty: {is: the defendant is guilty}
      innocent: {is: the defendant is innocent}
      print: {name: shoe print, is: the shoe print matches}
      record: {name: phone record, is: the phone was near the scene}
    parts:
      - ask: What is her probability of guilt after both pieces of evidence?
        answer: P(guilty | print, record)
        expect: 6/7
      - ask: Which verdict has the smaller expected loss for her?
        answer: best(action | print, record)
        choices:
          - text: Convict
            feedback: Being likelier is not enough. The chance of innocence counts {worse} times over.
          - text: Acquit
            feedback: Some doubt always remains. What matters is whether {worse} times that doubt outweighs the chance of guilt.
        hints:
          - Count a wrong acquittal as a loss of 1, and a wrong conviction as a loss of {worse}.
        explanation: She should convict only at odds above {worse} to 1. Her odds are {O(guilty | print, record)} to 1.

  - id: ship-rework-or-scrap
    topic: decisions
    source: Original; the figures are invented
    story: |
      Of a foundry's castings, 80% are good, 15% are pitted and 5% are cracked. Tapped with a hammer,
      {dull_good:%} of good castings ring dull, as do {dull_pitted:%} of pitted ones and 90% of cracked
      ones. One casting rings dull. These are the losses, in pounds.

        action   good   pitted   cracked
        ship     0      50       {failure}
        rework   20     20       {wasted}
        scrap    {scrapped}     {scrapped}       {scrapped}
    values:
      dull_good: [0.1, 0.05, 0.2]
      dull_pitted: [0.5, 0.4, 0.6]
      failure: [400, 150, 300]
      wasted: [120, 140]
      scrapped: [60, 35, 45, 70]
    model:
      prior: {good: 80%, pitted: 15%, cracked: 5%}
      likelihood:
        dull: {good: dull_good, pitted: dull_pitted, cracked: 90%}
        bright: rest
      losses:
        ship: {good: 0, pitted: 50, cracked: failure}
        rework: {good: 20, pitted: 20, cracked: wasted}
        scrap: {good: scrapped, pitted: scrapped, cracked: scrapped}
    labels:
      all: {who: castings}
      good: {is: the casting is good, who: good castings, does: are good}
      pitted: {is: the casting is pitted, who: pitted castings, does: are pitted}
      cracked: {is: the casting is cracked, who: cracked castings, does: are cracked}
      dull: {is: the casting rings dull, who: castings that ring dull, does: ring dull}
      bright: {is: the casting rings bright, who: castings that ring bright, does: ring bright}
    parts:
      - ask: Give the posterior probability of each state of this casting.
        answer: distribution(hypotheses | dull)
        expect: [0.4, 0.375, 0.225]
      - ask: What is the expected loss of shipping it, in pounds?
        answer: loss(ship | dull)
        expect: 108.75
      - ask: Which action is best?
        answer: best(action | dull)
        choices:
          - text: Ship
            feedback: Shipping is free if the casting is good, but the other two states count too.
          - text: Rework
            feedback: Rework is cheap unless the casting is cracked, so much turns on that posterior.
          - text: Scrap
            feedback: Scrapping has the mildest worst case, but it is the average that counts.
        hints:
          - Weigh each row of losses by the same three posteriors.
        explanation: |
          The expected losses are about £{loss(ship | dull):.2f} for shipping,
          £{loss(rework | dull):.2f} for rework and £{scrapped} for scrapping.

  - id: one-flight-left
    topic: decisions
    source: Original; the figures are invented
    story: |
      A dinghy is adrift in the bay with probability {p_bay}, and otherwise out at sea. There is
      daylight for one helicopter search. Searching the right area finds it with probability
      {see_bay} in the bay, but only {see_sea} at sea. Count a loss of 1 if it is not found, and 0 if
      it is.
    values:
      p_bay: [0.35, 0.25, 0.4, 0.2]
      see_bay: [0.9, 0.8]
      see_sea: [0.4, 0.35, 0.55]
    model:
      prior: {bay: p_bay, sea: rest}
      losses:
        search_the_sea: {bay: 1, sea: 1 - see_sea}
        search_the_bay: {bay: 1 - see_bay, sea: 1}
    labels:
      all: {who: searches like this}
      bay: {is: the dinghy is in the bay, who: searches with the dinghy in the bay}
      sea: {is: the dinghy is out at sea, who: searches with the dinghy at sea}
    parts:
      - ask: What is the expected loss of searching the sea? Give a decimal.
        answer: loss(search_the_sea)
        expect: 0.74
        hints:
          - That search can fail in two ways. The dinghy is elsewhere, or it is there and is missed.
      - ask: Where should the helicopter go?
        answer: best(action)
        choices:
          - text: Search the sea
            feedback: The dinghy is likelier to be at sea, and harder to spot there. Both count.
          - text: Search the bay
            feedback: The dinghy is easier to spot in the bay, and less likely to be there. Both count.
        hints:
          - For each area, multiply the chance that the dinghy is there by the chance of then seeing it.
        explanation: |
          The bay search succeeds with probability {p_bay * see_bay}, and the sea search with
          {(1 - p_bay) * see_sea}. The likeliest place is not always the best place to look.

  - id: guess-the-score
    kind: concept
    topic: decisions
    skills: loss-and-estimate
    source: Original; the figures are invented
    story: |
      A club runs a contest to guess how many goals its team will score on Saturday. You give 0 goals
      a probability of 0.4, 1 goal 0.25, 2 goals 0.15, and 5 goals 0.2, in case the other side fields
      its reserves. So your mode is 0, your median is 1 and your mean is 1.55. Any number is allowed
      as a guess.
    parts:
      - ask: You pay £1 for each goal by which you are out. Which guess has the smallest expected loss?
        choices:
          - text: The mode, 0
            feedback: Move your guess up a little from 0. How often are you then closer, and how often further?
          - text: The median, 1
            correct: true
          - text: The mean, 1.55
            feedback: Move your guess down a little from 1.55. How often are you then closer, and how often further?
        hints:
          - For each guess, weigh its distance from 0, 1, 2 and 5 by their probabilities.
        explanation: |
          The expected losses are 1.55, 1.35 and 1.515. Moving a guess helps as long as more than half
          of the probability lies ahead, so the median is best.
      - ask: Now you pay the square of your error instead. Which guess is best?
        choices:
          - text: The mode, 0
            feedback: Five goals would then cost you 25. Try a guess that softens that.
          - text: The median, 1
            feedback: That was best when every goal of error cost the same. Now large errors cost far more.
          - text: The mean, 1.55
            correct: true
        hints:
          - Squaring makes the far value count for more. Which summary feels how far away a value is?
        explanation: The expected losses are 5.85, 3.75 and about 3.45. Squared error is always smallest at the mean.
      - ask: Now you pay £1 unless your guess is exactly right. Which guess is best?
        choices:
          - text: The mode, 0
            correct: true
          - text: The median, 1
            feedback: Being close no longer helps. How often is this guess exactly right?
          - text: The mean, 1.55
            feedback: Can a team score 1.55 goals?
        hints:
          - Your expected loss is now the probability of being wrong.
        explanation: When a near miss is as bad as a wide one, pick the likeliest value. The loss decides which summary to give.

  - id: how-many-cakes
    topic: decisions
    source: Original, on the newsvendor problem; the figures are invented
    story: |
      A baker will get orders for 1, 2 or 3 celebration cakes tomorrow, with probabilities 0.5, 0.3
      and 0.2, and must bake tonight. Each unsold cake loses £{waste}, and each order that she cannot
      fill loses £{missed}. She then hears that the village hall is booked, as it is before 20% of
      one-order days, 50% of two-order days and {booked_three:%} of three-order days.
    values:
      waste: [10, 25, 45]
      missed: [30, 12, 20]
      booked_three: [0.75, 0.6, 0.9]
    model:
      hypotheses: {orders: [1, 2, 3]}
      prior: 0.5 if orders = 1 else 0.3 if orders = 2 else 0.2
      likelihood:
        booked: 0.2 if orders = 1 else 0.5 if orders = 2 else booked_three
      losses:
        one: missed * (orders - 1)
        two: waste * max(2 - orders, 0) + missed * max(orders - 2, 0)
        three: waste * (3 - orders)
    labels:
      all: {who: days}
      orders: {is: "the number of orders is {orders}"}
      orders = 1: {is: the number of orders is 1, who: days with 1 order}
      orders = 2: {is: the number of orders is 2, who: days with 2 orders}
      orders = 3: {is: the number of orders is 3, who: days with 3 orders}
      one: bake one
      two: bake two
      three: bake three
      booked: {is: the hall is booked, who: days with the hall booked, does: have the hall booked}
    parts:
      - ask: Given the booking, what is the expected loss of baking two cakes, in pounds?
        answer: loss(two | booked)
        expect: 13.75
        hints:
          - Write down what two cakes would lose if there were 1, 2 or 3 orders.
      - ask: How many cakes should she bake?
        answer: best(action | booked)
        choices:
          - text: One
            feedback: One cake is never wasted, at the price of the orders that she turns away.
          - text: Two
            feedback: Two cakes risk a little of each loss. Whether that pays depends on their sizes.
          - text: Three
            feedback: Three cakes fill every order, at the price of those that go unsold.
        hints:
          - Make a row of losses for each number of cakes, and weigh each row by the posterior.
        explanation: |
          One, two and three cakes lose about £{loss(one | booked):.2f},
          £{loss(two | booked):.2f} and £{loss(three | booked):.2f} on average.

  - id: worth-a-swab
    topic: decisions
    skills: value-of-information
    source: Original; the figures are invented
    story: |
      A doctor puts the chance that a child's infection is bacterial at {start:%}. Giving antibiotics
      needlessly loses 1, and withholding them from a bacterial infection loses {harm}. A right
      choice loses nothing. A swab is positive for {hit:%} of bacterial infections and 10% of viral
      ones.
    values:
      start: [0.6, 0.3, 0.5, 0.2]
      harm: [8, 5, 12]
      hit: [0.7, 0.8, 0.95]
    require:
      - loss(treat) < loss(withhold)
      - loss(treat | negative) != loss(withhold | negative)
    model:
      prior: {bacterial: start, viral: rest}
      likelihood:
        positive: {bacterial: hit, viral: 10%}
        negative: rest
      losses:
        treat: {bacterial: 0, viral: 1}
        withhold: {bacterial: harm, viral: 0}
    labels:
      all: {who: infections like this}
      bacterial: {is: the infection is bacterial, who: bacterial infections, does: are bacterial}
      viral: {is: the infection is viral, who: viral infections, does: are viral}
      positive: {is: the swab is positive, who: infections with a positive swab, does: give a positive swab}
      negative: {is: the swab is negative, who: infections with a negative swab, does: give a negative swab}
    parts:
      - ask: If the swab were negative, what would be the expected loss of withholding antibiotics?
        answer: loss(withhold | negative)
        expect: 8/3
      - ask: Without a swab she would treat. Can the swab lower her expected loss?
        choices:
          - text: Yes, because any informative test lowers it
            correct: false
            feedback: A test can change what she believes and still leave her doing the same thing.
          - text: Yes, because a negative would change her choice
            correct: loss(withhold | negative) < loss(treat | negative)
            feedback: It depends on whether withholding beats treating after a negative.
          - text: No, because she would treat after either result
            correct: loss(withhold | negative) > loss(treat | negative)
            feedback: It depends on whether treating still wins after a negative.
          - text: No, because the swab is sometimes wrong
            correct: false
            feedback: An imperfect test can still be worth a lot. Ask what she would do after each result.
        hints:
          - A positive only strengthens the case for treating. So everything turns on the negative.
        explanation: |
          After a negative, treating loses {loss(treat | negative)} on average and withholding loses
          {loss(withhold | negative)}. A test has value only if some result changes the best action.

  - id: price-of-an-inspection
    topic: decisions
    skills: value-of-information
    source: Original; the figures are invented
    story: |
      You are about to buy a used van, which has a bad gearbox with probability {risk}. Repairing
      one would cost you £{repair:,}. You could instead buy a guaranteed van for £{extra} more. A garage
      offers an inspection. Of vans with a bad gearbox, {hit:%} fail it, and so do {noise:%} of the others.
    values:
      risk: [0.25, 0.2, 0.3]
      repair: [2000, 2400, 3000]
      extra: [400, 650, 550]
      hit: [0.8, 0.9]
      noise: [0.1, 0.15]
    require:
      - loss(used | fails) > extra
      - loss(used | passes) < extra
    model:
      prior: {bad: risk, good: rest}
      likelihood:
        fails: {bad: hit, good: noise}
        passes: rest
      losses:
        used: {bad: repair, good: 0}
        guaranteed: {bad: extra, good: extra}
    labels:
      all: {who: vans like this}
      bad: {is: the gearbox is bad, who: vans with a bad gearbox, does: have a bad gearbox}
      good: {is: the gearbox is good, who: vans with a good gearbox, does: have a good gearbox}
      fails: {is: the van fails the inspection, who: vans that fail, does: fail}
      passes: {is: the van passes the inspection, who: vans that pass, does: pass}
      used: buy the used van
      guaranteed: buy the guaranteed van
    parts:
      - ask: With no inspection, what is the expected loss of your best choice, in pounds?
        answer: min(loss(used), loss(guaranteed))
        expect: 400
        hints:
          - Find the expected loss of each van, and take the smaller.
        explanation: The used van loses £{risk * repair} on average, and the guaranteed one £{extra} for certain.
      - ask: How many pounds would it be worth to learn the state of the gearbox for certain, before you choose?
        answer: min(loss(used), loss(guaranteed)) - P(bad) * extra
        expect: 300
        hints:
          - If you knew, you would pay the extra £{extra} only when the gearbox is bad.
          - Take that expected loss from the best that you can do without knowing.
        mistakes:
          - id: the-loss-in-place-of-the-saving
            answer: risk * extra
            feedback: That matches the expected loss once you know. The knowledge is worth what it saves.
        explanation: |
          Knowing cuts the expected loss from £{min(risk * repair, extra)} to £{risk * extra}. No
          inspection can be worth more than that saving.
      - ask: What is the most that you should pay for the garage's inspection, in pounds?
        answer: min(loss(used), loss(guaranteed)) - P(fails) * loss(guaranteed | fails) - P(passes) * loss(used | passes)
        expect: 190
        hints:
          - Find the best action after a fail and after a pass, and the expected loss of each.
          - Weigh those two losses by the chances of a fail and a pass. How much has the inspection saved?
        mistakes:
          - id: the-loss-in-place-of-the-saving
            answer: P(fails) * extra + P(passes) * loss(used | passes)
            feedback: That matches the expected loss with the inspection. It is worth what it saves.
        explanation: |
          You would buy the guaranteed van after a fail, and the used one after a pass. That loses
          £{(risk * hit + (1 - risk) * noise) * extra + risk * (1 - hit) * repair} on average, against
          £{min(risk * repair, extra)} with no inspection.
