description: Add three made-up readings to the table readings in data-out/local.db, once a minute
trigger: {every: 1m}
from: {generate: 3}
steps:
  - sequence: {into: sensor}
  - set: {id: uuid(), celsius: "round(15 + 10 * random(), 1)", update_time: now()}
to: {table: readings}
