"""A bank with every kind of part and of picture."""

HOSTILE = "<img src=x onerror=alert(1)></script></svg>"
EVERY_KIND = f"""
topics:
  urns: {{title: Tests and urns, lesson: 'Bayes says $P(A|B) = \\frac{{P(B|A) P(A)}}{{P(B)}}$.'}}
questions:
- id: test
  topic: urns
  story: Of all people {{rate}} are sick. A test finds 0.9 of them, and 0.1 of the others.
  values: {{rate: 0.2, finds: 0.9, well: 1 - rate, unused: 7}}
  model:
    prior: {{sick: rate, healthy: well}}
    likelihood: {{positive: {{sick: finds, healthy: 0.1}}, negative: rest}}
  parts:
  - {{ask: "How likely is a positive person to be sick?", answer: P(sick | positive)}}
- id: sheet
  topic: urns
  model:
    prior: {{red: 1/4, blue: 3/4}}
    likelihood: {{marked: {{red: 0.6, blue: 0.2}}, plain: rest}}
  parts: [{{ask: Fill in the table., table: marked}}]
- id: words
  topic: urns
  story: "{HOSTILE}"
  parts:
  - ask: Which is a prior?
    choices: [{{text: "The chance before the data", correct: true}}, "{HOSTILE}"]
  - ask: Which are chances?
    select: all
    choices: [{{text: a fifth, correct: true}}, two, {{text: a third, correct: true}}]
- id: grid
  topic: urns
  values: {{heads_seen: 3}}
  model:
    hypotheses: {{p: {{from: 0, to: 1, step: 0.01}}}}
    prior: uniform
    likelihood: {{heads: p, tails: rest}}
  data: {{D: {{heads: heads_seen, tails: 1}}}}
  parts: [{{ask: "What is the mean?", answer: mean(p | D)}}]
- id: rate
  topic: urns
  values: {{a: 2, hits: 6}}
  model:
    variables: {{p: "Beta(a, 2)", k: "Binomial(10, p)"}}
  parts: [{{ask: "Is it over a half?", answer: P(p > 0.5 | k = hits)}}]
- id: alarm
  topic: urns
  model:
    variables:
      burglary: Bernoulli(0.01)
      earthquake: Bernoulli(0.02)
      alarm: Bernoulli(0.9 if burglary or earthquake else 0.01)
      call: Bernoulli(0.8 if alarm else 0.05)
  parts: [{{ask: "A burglary?", answer: P(burglary | call)}}]
- id: dice
  topic: urns
  model:
    variables: {{red: {{from: 1, to: 6}}, blue: {{from: 1, to: 6}}}}
  parts: [{{ask: "A six?", answer: P(red = 6 | red + blue > 8)}}]
"""
