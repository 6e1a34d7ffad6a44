description: Remove rows that repeat wholly, and then people who are in twice under different ids
from: {csv: data-in/people.csv}
steps:
  - {name: whole rows, dedup: all}
  - {name: same person, dedup: [name, phone]}
to: {csv: data-out/people-distinct.csv}
