id: bayes-tutor
title: Updating again and again
topics:
  updating:
    title: Updating again and again
    lesson: |
      Evidence comes a piece at a time. After each piece, your posterior becomes the prior for the
      next. In odds, that is one multiplication for each piece:

        prior odds × factor 1 × factor 2 = posterior odds
           1/9     ×    6     ×    3     =       2

      Odds of 2 are a probability of 2/3. You reach the same place in any order, and in one step or
      in several.

      There is a condition. A piece can keep its own Bayes factor only if, once you know which
      hypothesis is true, the earlier pieces tell you nothing about it. That is conditional
      independence. Two reports of one rumour fail it, and so does a retest that is fooled by
      whatever fooled the first test.

      The same line works backwards. Turn the probability that you want into odds, and solve for the
      prior, the factor or the number of results that you need.

questions:
  - id: weld-scanned-twice
    topic: updating
    skills: bayes
    source: Original; the figures are invented
    story: |
      On a pipeline, {share:%} of welds are cracked. An ultrasound scan shows an echo for {hit:%} of
      cracked welds and {noise:%} of sound ones. Scans are independent, given the state of the weld.
    values:
      share: [0.05, 0.02, 0.04, 0.08]
      hit: [0.9, 0.8, 0.85]
      noise: [0.15, 0.12, 0.06]
    model:
      prior: {cracked: share, sound: rest}
      likelihood:
        echo: {cracked: hit, sound: noise}
        quiet: rest
    labels:
      all: {who: welds}
      cracked: {is: the weld is cracked, who: cracked welds, does: are cracked}
      sound: {is: the weld is sound, who: sound welds, does: are sound}
      echo: {is: the scan shows an echo, who: welds that show an echo, does: show an echo}
      quiet: {is: the scan is quiet, who: welds with a quiet scan, does: give a quiet scan}
      echo, echo: {name: two echoes, is: both scans show an echo, who: welds that show two echoes, does: show two echoes}
    parts:
      - ask: A weld shows an echo. What is the probability that it is cracked?
        answer: P(cracked | echo)
        expect: 0.24
      - ask: The weld is scanned again. To update on the new scan alone, which prior do you use?
        choices:
          - text: The share of all welds that are cracked
            feedback: That was right before the first scan. You know more about this weld now.
          - text: The posterior from the first scan
            correct: true
          - text: The chance that a crack gives an echo
            feedback: That is a likelihood. A prior says how likely the crack itself is.
          - text: One half, to give the scan a fair start
            feedback: That would throw away both the base rate and the first echo.
        hints:
          - A prior is what you believe just before the new data arrives.
        explanation: The last posterior holds all that you know so far, so it is the next prior.
      - ask: The second scan shows an echo too. What is the probability of a crack now?
        answer: P(cracked | echo, echo)
        expect: 36/55

  - id: rock-from-space
    topic: updating
    source: Original; the figures are invented
    story: |
      A geologist gives a rock from a salt flat a probability of {start} of being a meteorite. It
      pulls a magnet, which has a Bayes factor of {pull} in favour. It has a dark crust, which has a
      factor of {dark}. All findings are independent, given where the rock came from.
    values:
      start: [0.2, 0.1, 0.25, 0.05]
      pull: [3, 5, 6]
      dark: [4, 7, 8]
      doubt: [5, 10, 20]
    model:
      prior: {meteorite: start, earthly: rest}
      factors: {magnet: pull, crust: dark, bubbles: 1 / doubt}
    labels:
      meteorite: {is: the rock is a meteorite}
      earthly: {name: Earth rock, is: the rock is from Earth}
      magnet: {is: it pulls a magnet}
      crust: {is: it has a dark crust}
      bubbles: {is: it has bubbles}
    parts:
      - ask: What is the probability that the rock is a meteorite, given both findings?
        answer: P(meteorite | magnet, crust)
        expect: 3/4
      - ask: |
          She cuts it open and finds bubbles, which are {doubt} times as likely in a rock from Earth.
          What are the odds in favour of a meteorite after all three findings?
        answer: O(meteorite | magnet, crust, bubbles)
        expect: 3/5

  - id: three-vets
    kind: concept
    topic: updating
    skills: order-of-data
    source: Original
    story: |
      Three vets share a prior that a horse has an infection, and agree on every likelihood. A blood
      test and a scan both point to infection.

      - Ada updates on the blood test, and then on the scan.
      - Ben updates once, on both results together.
      - Cal updates on the blood test, and then on both results together as if they were new.
    parts:
      - ask: Who ends with the highest probability of infection?
        choices:
          - text: Ada, since two updates move further than one
            feedback: Write her odds and Ben's as products. Does either have a factor that the other lacks?
          - text: Ben, since the results are stronger together
            feedback: Together they have the product of their two factors. What does Ada multiply by, in all?
          - text: Nobody, since all three saw the same results
            feedback: They saw the same results. Did each of them use each result just once?
          - text: Cal, since one of the results is counted twice
            correct: true
        hints:
          - Try prior odds of 1, with factors of 4 for the blood test and 3 for the scan.
        explanation: |
          Ada and Ben agree, as would a vet who read the scan first. Cal's second prior already held
          the blood test. Once a result is in your prior, it is no longer news.

  - id: well-water
    topic: updating
    source: Original; the figures are invented
    story: |
      In one valley, {share:%} of wells are polluted. A test strip turns pink in {hit:%} of dips in
      polluted water and {noise:%} of dips in clean water. Dips are independent, given the water. A
      farmer dips two strips in her well. One turns pink and the other stays white.
    values:
      share: [0.1, 0.15, 0.25]
      strip:
        - {hit: 0.7, noise: 0.05}
        - {hit: 0.98, noise: 0.2}
        - {hit: 0.6, noise: 0.1}
        - {hit: 0.95, noise: 0.3}
    model:
      prior: {polluted: share, clean: rest}
      likelihood:
        pink: {polluted: hit, clean: noise}
        white: rest
    labels:
      all: {who: wells}
      polluted: {is: the well is polluted, who: polluted wells, does: are polluted}
      clean: {is: the well is clean, who: clean wells, does: are clean}
      pink: {is: the strip turns pink, who: wells that turn a strip pink, does: turn a strip pink}
      white: {is: the strip stays white, who: wells that leave a strip white, does: leave a strip white}
      pink, white: {is: the first strip turns pink and the second stays white, who: wells that give pink and then white, does: give pink and then white}
      pink, white, pink: {is: "the strips go pink, white and pink", who: wells that give these three results, does: give these three results}
    parts:
      - ask: Taken together, what do the two strips do to the probability of pollution?
        choices:
          - text: They raise it
            correct: BF(polluted | pink, white) > 1
            feedback: It comes down to whether the two Bayes factors multiply to more than 1.
          - text: They lower it
            correct: BF(polluted | pink, white) < 1
            feedback: It comes down to whether the two Bayes factors multiply to less than 1.
          - text: They cancel out
            correct: BF(polluted | pink, white) = 1
            feedback: They would if one Bayes factor were exactly 1 over the other. Work out both.
        hints:
          - A white strip has a Bayes factor of its own, made from the two chances of staying white.
        explanation: |
          Pink has a factor of {BF(polluted | pink)} and white a factor of {BF(polluted | white)}.
          Together they make {BF(polluted | pink, white)}. Opposite results need not be equally
          strong.
      - ask: She dips a third strip, which turns pink. What is the probability now that the well is polluted?
        answer: P(polluted | pink, white, pink)
        expect: 0.873

  - id: three-spam-clues
    topic: updating
    source: Original, on the naive Bayes filter; the figures are invented
    story: |
      Of the mail that reaches an office, {share:%} is spam. A filter looks for three clues, which it
      takes to be independent within spam and within real mail.

      - The word "prize" is in {prize_spam:%} of spam and 2% of real mail.
      - A link is in 80% of spam and {link_real:%} of real mail.
      - The reader's name is in 10% of spam and {name_real:%} of real mail.
    values:
      share: [0.3, 0.2, 0.4]
      prize_spam: [0.12, 0.1, 0.16]
      link_real: [0.25, 0.2, 0.32]
      name_real: [0.7, 0.55, 0.64]
    model:
      prior: {spam: share, real: rest}
      tests:
        wording:
          prize: {spam: prize_spam, real: 2%}
          no_prize: rest
        linking:
          link: {spam: 80%, real: link_real}
          no_link: rest
        greeting:
          named: {spam: 10%, real: name_real}
          unnamed: rest
    labels:
      all: {who: messages}
      spam: {is: the message is spam, who: spam messages, does: are spam}
      real: {is: the message is real, who: real messages, does: are real}
      prize: {is: it says "prize", who: messages that say "prize", does: say "prize"}
      no_prize: {is: it does not say "prize", who: messages without "prize", does: leave out "prize"}
      link: {is: it has a link, who: messages with a link, does: have a link}
      prize, link, named: {name: all three clues, is: it has all three clues, who: messages with all three clues, does: have all three clues}
      prize, no_link, unnamed: {name: only "prize", is: its only clue is "prize", who: messages with only "prize", does: have only "prize"}
      no_link: {is: it has no link, who: messages with no link, does: have no link}
      named: {name: name, is: it uses the reader's name, who: messages with the name, does: use the reader's name}
      unnamed: {name: no name, is: it lacks the reader's name, who: messages without the name, does: lack the reader's name}
    parts:
      - ask: One message has all three clues. What are the odds that it is spam?
        answer: O(spam | prize, link, named)
        expect: 1.1755
      - ask: A clue can also be missing. What is the Bayes factor for spam of having no link?
        answer: BF(spam | no_link)
        expect: 4/15
      - ask: |
          Another message says "prize", but has no link and does not use the reader's name. What is
          the probability that it is spam?
        answer: P(spam | prize, no_link, unnamed)
        expect: 72/107
        explanation: The filter looked for all three clues, so the two that are missing count too.

  - id: one-rumour-three-papers
    kind: concept
    topic: updating
    skills: conditional-independence
    source: Original; the figures are invented
    story: |
      You put the odds that a striker will change clubs at 1 to 10. A newspaper says that she will,
      and you give its report a Bayes factor of 5. Then two websites say so too. You learn that both
      reprint every transfer story from that newspaper, without checking it.
    parts:
      - ask: What should your odds be after all three reports?
        choices:
          - text: 1 to 10
            feedback: The copies do not undo the newspaper's own report.
          - text: 5 to 10
            correct: true
          - text: 15 to 10
            feedback: That adds three factors of 5. Factors multiply, and first you need the factor of a copy.
          - text: 125 to 10
            feedback: That treats the reports as independent. Could the websites have said anything else?
        hints:
          - Once the newspaper has printed it, how likely is a reprint if the story is true? If it is false?
        explanation: |
          A reprint is certain either way, so after the first report its Bayes factor is 1. There
          are three reports, and only one piece of evidence.
      - ask: Which of these would come closest to earning a full factor of its own?
        choices:
          - text: A reporter at the other club sees her there for a medical
            correct: true
          - text: The same newspaper runs the story again the next morning
            feedback: If the newspaper's source was wrong yesterday, it is still wrong today.
          - text: A rival paper hears it from the agent who told the first paper
            feedback: The papers differ, but one mistaken agent would mislead them both.
          - text: Thousands of fans share the story within an hour of reading it
            feedback: Would they share it any less if it were false?
        hints:
          - Suppose that the first report was wrong. Which of these would then be unlikely to happen?
        explanation: Evidence is new as far as it has its own route to the truth, and its own ways to be wrong.

  - id: last-rats
    topic: updating
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      After a campaign to clear an island of rats, the warden puts the chance that some remain at
      {start:%}. If they do, each weekly survey finds tracks with probability {finds}, independently.
      If they are gone, there are never any tracks. The first {weeks} surveys find nothing.
    values:
      weeks: [3, 2]
      island:  # chosen so that no count lands within rounding of the target
        - {start: 0.6, finds: 0.4, target: 0.05}
        - {start: 0.4, finds: 0.3, target: 0.09}
        - {start: 0.7, finds: 0.4, target: 0.08}
        - {start: 0.8, finds: 0.45, target: 0.05}
    model:
      prior: {remain: start, gone: rest}
      likelihood:
        tracks: {remain: finds, gone: 0}
        nothing: rest
    data:
      so_far: {nothing: weeks}
    labels:
      all: {who: islands like this}
      remain: {name: rats remain, is: some rats remain, who: islands with rats, does: have rats}
      gone: {name: rats gone, is: the rats are gone, who: islands without rats, does: have no rats}
      tracks: {is: a survey finds tracks, does: show tracks in a survey}
      nothing: {name: no tracks, is: a survey finds nothing, does: show no tracks in a survey}
      so_far: {name: "{weeks} empty surveys", is: "the first {weeks} surveys find nothing", who: "islands with {weeks} empty surveys", does: "give {weeks} empty surveys"}
    parts:
      - ask: What is the probability that some rats remain?
        answer: P(remain | so_far)
        expect: 0.2447
      - ask: |
          How many surveys in all, every one empty, would it take to bring that probability below
          {target:%}? Give a whole number.
        answer: smallest n where P(remain | n nothing) < target
        expect: 7
      - ask: Suppose instead that the next survey finds tracks. How likely is it then that rats remain?
        choices:
          - text: Under a half, since most surveys found nothing
            feedback: Results are not votes. How likely are tracks if the rats are gone?
          - text: Back at {start:%}, where the warden started
            feedback: The tracks do not wipe the slate clean. They have a likelihood in each row.
          - text: Certain, whatever the other surveys found
            correct: true
        hints:
          - Write down the likelihood of tracks under each hypothesis.
        explanation: |
          Each empty survey only multiplies the odds by {1 - finds}. Tracks have likelihood 0 if the
          rats are gone, and so remove that hypothesis altogether.

  - id: beacon-pings
    topic: updating
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      A ship listens for a sunken flight recorder at a site whose chance of being the right one is
      {start:%}. On each pass it hears a ping with probability {hit} at the right site, and {noise}
      at a wrong one. Passes are independent, given the site. The captain will send divers down once
      the site is at least {target:%} likely to be right.
    values:
      search:  # chosen so that no count lands within rounding of the target
        - {start: 0.01, hit: 0.8, noise: 0.1, target: 0.95}
        - {start: 0.05, hit: 0.9, noise: 0.15, target: 0.9}
        - {start: 0.02, hit: 0.6, noise: 0.1, target: 0.95}
        - {start: 0.01, hit: 0.9, noise: 0.2, target: 0.9}
        - {start: 0.15, hit: 0.6, noise: 0.2, target: 0.9}
        - {start: 0.04, hit: 0.96, noise: 0.08, target: 0.95}
    model:
      prior: {right: start, wrong: rest}
      likelihood:
        ping: {right: hit, wrong: noise}
        silence: rest
    labels:
      all: {who: sites like this}
      right: {name: right site, is: this is the right site, who: right sites, does: are right}
      wrong: {name: wrong site, is: this is a wrong site, who: wrong sites, does: are wrong}
      ping: {is: the ship hears a ping, who: sites that give a ping, does: give a ping}
      silence: {is: the ship hears nothing, who: silent sites, does: are silent}
    parts:
      - ask: How many pings in a row does the captain need? Give a whole number.
        answer: smallest n where P(right | n ping) >= target
        expect: 4
      - ask: Suppose that the first pass is silent. How many pings in a row are needed after that?
        answer: smallest n where P(right | silence, n ping) >= target
        expect: 5
        hints:
          - Silence has a Bayes factor too, {1 - hit} ÷ {1 - noise}. Apply it to the prior odds first.

  - id: who-to-screen
    topic: updating
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      A new eye test is positive for {hit:%} of people with glaucoma and {noise:%} of people without
      it. Only {prevalence:%} of a town's adults have glaucoma, so its clinic will offer the test just
      to groups in which a positive result is right at least half of the time.
    values:
      hit: [0.9, 0.8, 0.85, 0.95]
      noise: [0.06, 0.04, 0.1, 0.12]
      prevalence: 0.01
    model:
      prior: {glaucoma: prevalence, healthy: rest}
      likelihood:
        positive: {glaucoma: hit, healthy: noise}
        negative: rest
    labels:
      all: {who: people}
      glaucoma: {is: the person has glaucoma, who: people with glaucoma, does: have glaucoma}
      healthy: {is: the person's eyes are healthy, who: people with healthy eyes, does: have healthy eyes}
      positive: {is: the test is positive, who: people who test positive, does: test positive}
      negative: {is: the test is negative, who: people who test negative, does: test negative}
    parts:
      - ask: At what prevalence in a group is a positive right exactly half of the time? Give a probability.
        answer: prevalence where P(glaucoma | positive) = 1/2
        as: probability
        expect: 1/16
        explanation: At that prevalence, true positives and false positives are equally common.

  - id: stadium-camera
    topic: updating
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      One visitor in {crowd:,} to a stadium is on its banned list. A face-matching camera flags
      {hit:%} of banned visitors, and {false_alarm:%} of the others. The stewards want {target:%} of
      flagged visitors to be on the list.
    values:
      crowd: [1000, 500, 2000]
      hit: [0.9, 0.8, 0.95]
      false_alarm: [0.02, 0.01, 0.03]
      target: [0.75, 0.8, 0.6]
    model:
      prior: {banned: 1 / crowd, welcome: rest}
      likelihood:
        flagged: {banned: hit, welcome: false_alarm}
        ignored: rest
    labels:
      all: {who: visitors}
      banned: {is: the visitor is banned, who: banned visitors, does: are banned}
      welcome: {name: not banned, is: the visitor is not banned, who: other visitors, does: are not banned}
      flagged: {is: the camera flags the visitor, who: flagged visitors, does: are flagged}
      ignored: {name: not flagged, is: the camera lets the visitor by, who: unflagged visitors, does: are not flagged}
    parts:
      - ask: |
          Suppose that the camera caught every banned visitor, with the same false alarm rate. What
          would be the probability that a flagged visitor is banned?
        answer: 1 / (1 + (crowd - 1) * false_alarm)
        as: probability
        expect: 0.04766
        hints:
          - Picture {crowd:,} visitors. One is banned, and is flagged. How many others are flagged?
        steps:
          - ask: Among {crowd:,} visitors, how many are not banned?
            answer: crowd - 1
          - ask: How many of those are flagged, on average?
            answer: (crowd - 1) * false_alarm
          - ask: With the banned one, how many are flagged in all?
            answer: 1 + (crowd - 1) * false_alarm
        explanation: |
          For each banned visitor, {crowd - 1:,} × {false_alarm} = {(crowd - 1) * false_alarm} others
          are flagged, so the answer is 1 ÷ (1 + {(crowd - 1) * false_alarm}). Catching more cannot
          make up for the false alarms.
      - ask: |
          Keep the detection rate at {hit:%}. What false alarm rate would just meet the stewards'
          target? Give a probability.
        answer: false_alarm where P(banned | flagged) = target
        as: probability
        expect: 0.0003003

  - id: undo-the-fibres
    kind: board
    topic: updating
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      After hearing all the evidence, a juror puts the probability of guilt at {now:%}. She had given
      a fibre match a Bayes factor of {factor}, independent of everything else given guilt or
      innocence. The judge now rules that the fibres were mishandled and must be ignored.
    values:
      now: [0.96, 0.9, 0.95, 0.98]
      factor: [16, 6, 12, 30]
    parts:
      - ask: What should her probability of guilt be without the fibres?
        answer: now / (now + (1 - now) * factor)
        as: probability
        expect: 0.6
        method: own
        hints:
          - The fibres multiplied her odds by {factor}. Start by turning {now:%} into odds.
          - Odds are p ÷ (1 − p). Divide those by {factor}, to take the fibres back out.
          - Turn the result into a probability, as odds ÷ (1 + odds).
        mistakes:
          - id: a-factor-applied-to-a-probability
            answer: now / factor
            feedback: That matches dividing the probability by the factor. A Bayes factor acts on odds.
          - id: odds-for-probability
            answer: now / (1 - now) / factor
            feedback: That matches her new odds. One step is left, to turn them into a probability.
        steps:
          - ask: What is {now:%} as odds?
            answer: now / (1 - now)
          - ask: What were those odds before the fibres multiplied them?
            answer: now / (1 - now) / factor
        explanation: |
          Her odds were {now / (1 - now)}. Dividing by {factor} leaves {now / (1 - now) / factor},
          and odds ÷ (1 + odds) gives the probability. Since order does not matter, any one piece of
          evidence can be taken out as though it had come last.

  - id: retest-fooled-again
    topic: updating
    skills: conditional-independence
    source: Original; the figures are invented
    story: |
      An infection affects {share:%} of people, and a blood test is always positive for them. Of the
      uninfected, {quirk:%} have a harmless antibody that makes the test positive every time. The
      other uninfected people test positive by chance, independently, on {noise:%} of tests. Femi
      takes the test twice, and is positive both times.
    values:
      share: [0.08, 0.1, 0.06]
      quirk: [0.05, 0.04, 0.03]
      noise: [0.1, 0.08, 0.12]
      overall: quirk + (1 - quirk) * noise
    model:
      prior: {infected: share, antibody: (1 - share) * quirk, ordinary: rest}
      likelihood:
        positive: {infected: 1, antibody: 1, ordinary: noise}
        negative: rest
    data:
      twice: [positive, positive]
    labels:
      all: {who: people}
      infected: {is: Femi is infected, who: infected people, does: are infected}
      not infected: {name: uninfected, is: Femi is not infected, who: uninfected people, does: are uninfected}
      antibody: {is: Femi is uninfected but has the antibody, who: uninfected people with the antibody}
      ordinary: {name: neither, is: Femi has neither the infection nor the antibody, who: people with neither}
      positive: {is: the test is positive, who: people who test positive, does: test positive}
      negative: {is: the test is negative, who: people who test negative, does: test negative}
      twice: {name: two positives, is: both tests are positive, who: people who test positive twice, does: test positive twice}
    parts:
      - ask: What is the probability that an uninfected person tests positive twice?
        answer: P(twice | not infected)
        expect: 0.0595
        hints:
          - Split the uninfected into those with the antibody and those without it.
        mistakes:
          - id: assumed-independence
            answer: overall^2
            feedback: That matches squaring the overall false positive rate. But the antibody fools both tests together.
      - ask: What is the probability that Femi is infected?
        answer: P(infected | twice)
        expect: 0.5937
        mistakes:
          - id: assumed-independence
            answer: share / (share + (1 - share) * overall^2)
            feedback: That matches using one test's Bayes factor twice. Among the uninfected, the two results are not independent.
      - ask: Femi could take this same test many more times. If all were positive, where would that probability head?
        choices:
          - text: To 1, since every positive multiplies the odds by the same factor
            feedback: That needs independence among the uninfected. Who else is positive every time?
          - text: Back to the base rate, since the results repeat one another
            feedback: A long run of positives does rule somebody out. Which row shrinks?
          - text: To a ceiling below 1, since the antibody explains them as well
            correct: true
        hints:
          - Follow each of the three rows. Which likelihoods stay at 1, however many tests there are?
        explanation: |
          Retests weed out chance errors, but never separate infection from the antibody. The
          probability levels off at {P(infected | infected or antibody)}. To get further, Femi needs
          a different kind of test.
