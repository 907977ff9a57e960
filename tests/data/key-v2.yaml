# Keep this file from students. To regrade, edit it and run `grade` again:
#
#   mend a question     edit its `model`, or a part's `answer` or `correct`, as in a bank
#   widen a tolerance   add to the part     tolerance: {relative: 10%}
#   drop it             add to the part or the question     regrade: drop
#   give full credit    add to the part or the question     regrade: full-credit
#   mend a mistyped ID  add at the top level                owners: {typed-id: real-id}
#
# `variants` are the numbers that students were given. Leave them as they are.
format: bayes-tutor key
version: 2
title: Quiz 1
credit: {close: 0.5, follow-through: 1, wrong: 0}

questions:
- id: screening
  topic: odds
  story: '{prevalence:%} are sick. The test flags 90% of them and 20% of others.'
  values:
    prevalence: [0.1, 0.2, 0.3]
  model:
    prior: {sick: prevalence, healthy: rest}
    likelihood:
      positive: {sick: 0.9, healthy: 0.2}
      negative: rest
  parts:
  - ask: How likely is a positive?
    answer: P(positive)
    hints: Whisper one
    points: 1
  - ask: How likely is sickness after a positive?
    answer: P(sick | positive)
    explanation: Whisper two
    points: 1
  - ask: Does a positive point to sickness?
    choices:
    - text: 'Yes'
      correct: true
      feedback: Whisper three
    - text: 'No'
    - text: It says nothing
    points: 1
  variants:
    1: {prevalence: 0.1}
    2: {prevalence: 0.2}
    3: {prevalence: 0.3}

- id: urns
  topic: tables
  story: Urn A (picked 1 time in 4) is 80% red; urn B is 40% red. You draw red.
  model:
    prior: {A: 0.25, B: 0.75}
    likelihood:
      red: {A: 0.8, B: 0.4}
  parts:
  - ask: Fill in the table.
    table: red
    points: 1

# The paper and this key as they were assigned. Leave this as it is.
assigned: |
  eJztVlGLGzcQ/ivDQiCBxKy99p6dPoQLobQvpYWWEso9aFdjrzh5tZW057iu/3tnRra7dpxySUry
  Eg7Oq9GnT6P5ZkbaZZ3q0GcvYZctnV+rSJ9ZpbYYXsQ+Og9p/jlkD+iDcS3NT2gUTbTI2F968xeM
  GYDaxATI9FxX1Xg81no+5SltVhiEenxT19NlOVuUdbEoqlLP6iKfF5hXZbkoFwtdaEXr5mVZlzhX
  RT6dVst5XulcEeWNbBSsi4HI/thlnanv6WtM1s45y8b8TgamTZisyO72z+EqdHwBHROUTX/25C0d
  Ray0S6BAbMX7/AkojxCIawS/NgiRkLC0ahVgQZNuCbHBNahWwySNHRl8GLHjnfJHx1VgZ7If3Aas
  uUe7BRNAQecCBfEBXzH83rSaQW2/rpIGLBFbOu8qVRlr4jaTw12lYy9bDMS7jOg/n/2Nw6GPIJGD
  6E4bnfHWjTM1Dnn/3SnNpaC/pV8y/eT4/48RgtoGaClqpl2xHuLBSYHJNwW+sgLFNwW+vALUlYZ9
  6Dffwi085ZaGGsYQzRrBtDB9xmeeU9A96u+gJ9hrtkyTZQRvXQ/aq42MrsvxvbGWuSIrqyqLo+GJ
  xPKhQHFvbhBj4jtdEZ03To7s3Sad95ZHrw+N+YQT1UzjnH4EmAKJXsVHEUcXlT3DJcsFjESlHPmg
  r/LHS7J73MqNWXu+89KndUFI8tEshcdat3kRG+/6VSN3B5s33pGiDOOsOr9odpmREAeixZaV53vW
  kchsdVpLjpxyYNd5fFAW2xpfPtl/TkkSSy+JSJfkiVPOno/E63w0ST/pLs3WTqM94Dlc/BXS9Tpk
  IGSDysZG/PX8AuDVA5mF4lBKZyz5aHGxnH3g1S2u1AF+oNx/fFdRbdjIqyf7+elx4plseHgLZL83
  JtDDB1wr5zg9EkjGT202w00ZCX/D2d74rrOqVcc31NGDuHH/5cHjGtKg2VDC4zt5ix26Tu28x1os
  0fepuBF1pZIUJz8aSsu09ZGA+tXZ+LJz7e8uHb+TdPNGJdOObO+lnWQdizq5OpfSoLg6V1A2iEep
  kqj/hbMiku51Xkb/Xyu9VhW3B59nqYnI4GZ2rQyIZbhiPlgwTad6dK9OPVrqQ7+XOtzF9v8AuGmu
  xQ==
