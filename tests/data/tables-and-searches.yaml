questions:
  - id: coins
    story: A coin has a chance of heads of 0.3, 0.5 or 0.8, with priors 0.2, 0.5 and 0.3. It gives 3 heads in 5.
    model:
      variables:
        bias: {0.3: 0.2, 0.5: 0.5, 0.8: rest}
        heads: Binomial(5, bias)
        toss: Bernoulli(bias)
      losses:
        keep: {0.3: 10, 0.5: 0, 0.8: 4}
        swap: 3
    data: {D: {heads: 3}}
    parts:
      - {ask: Fill in the table., table: D}
      - {ask: Will it land heads?, answer: P(toss | D)}
      - {ask: What does keeping it cost?, answer: loss(keep | D)}
      - {ask: What is best?, answer: best(action | D)}
  - id: gauge
    story: A part is 1.0 or 1.2 long, with priors 0.7 and 0.3. A gauge with an sd of 0.1 reads 1.05.
    model:
      variables:
        size: {1: 0.7, 1.2: rest}
        reading: Normal(size, sd=0.1)
    data: {D: {reading: 1.05}}
    parts:
      - {ask: Fill in the table., table: D}
      - {ask: What is the mean?, answer: mean(size | D)}
  - id: dice
    story: Two dice add up to at least 6. Each has four sides.
    model:
      variables: {first: [1, 2, 3, 4], second: [1, 2, 3, 4], sum: first + second}
    parts:
      - {ask: Fill in the table., table: first | sum >= 6}
      - {ask: Is the first a 4?, answer: P(first = 4 | sum >= 6)}
  - id: lawn
    story: Cloud makes rain likelier, and rain wets the grass. It is wet.
    model:
      variables:
        cloudy: Bernoulli(0.5)
        rain: Bernoulli(0.8 if cloudy else 0.2)
        wet: Bernoulli(0.9 if rain else 0.3)
    parts:
      - {ask: Fill in the table., table: cloudy | wet}
      - {ask: Fill in the other table., table: rain | wet}
  - id: screening
    story: A test finds 90% of the sick, and 5% of the well.
    values: {share: 0.01, n: 2}
    model:
      variables:
        sick: Bernoulli(share)
        positive: Bernoulli(0.9 if sick else 0.05)
        positives: Binomial(n, 0.9 if sick else 0.05)
    parts:
      - {ask: At what share is a positive right half the time?, answer: share where P(sick | positive) = 0.5}
      - {ask: At 1% how many positives make it 95%?, answer: smallest n where P(sick | positives = n) >= 95%}
  - id: marks
    story: Marks are normal, with mean 60 and sd 12.
    values: {cutoff: 70}
    model:
      variables: {mark: "Normal(60, sd=12)"}
    parts:
      - {ask: Which mark do 10% pass?, answer: cutoff where P(mark > cutoff) = 0.1}
  - id: union
    story: A and B are independent. A has chance 0.4, and at least one has chance 0.7.
    values: {p: 0.2}
    model:
      events: [A, B]
      facts: [P(A) = 0.4, P(B) = p, "independent(A, B)"]
    parts:
      - {ask: How likely is B?, answer: p where P(A or B) = 0.7}
