from: {csv: new.csv}
steps:
  - diff: {old: {table: prices}, key: [id]}
to: {table: prices, mode: sync}
