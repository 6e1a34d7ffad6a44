description: Replace heights outside 114 to 226 with the median of the others
params: {shortest: 114, tallest: 226}
from: {csv: data-in/people.csv}
steps:
  - outliers: {column: height, range: ["${shortest}", "${tallest}"], action: median}
to: {csv: data-out/people-heights.csv}
