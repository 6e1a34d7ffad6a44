description: List what is new, changed or gone since yesterday's price list
from: {csv: data-in/prices-today.csv}
steps:
  - diff: {old: {csv: data-in/prices-yesterday.csv}, key: [sku], flag: change}
  - filter: change <> 'identical'
to: {csv: data-out/price-changes.csv}
