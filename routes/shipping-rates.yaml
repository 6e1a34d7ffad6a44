description: Take a table with merged cells from a web page
from: {html: data-in/shipping-rates.html, table: "#rates", nulls: ["—"]}
steps:
  - rename: {price standard: standard, price express: express}
  - unpivot: {columns: [standard, express], key: service, value: price}
  - drop-missing: [price]
to: {csv: data-out/shipping-rates.csv}
