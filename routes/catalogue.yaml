description: Flatten a supplier's XML catalogue
from:
  xml: data-in/catalogue.xml
  path: /catalogue/product
  fields: {supplier: ../@supplier, sku: "@sku", name: name, tags: "string-join(tag, ';')", stock: "stock:level"}
  trim: true
steps:
  - dedup: [sku]
  - fill: {stock: 0}
to: {xml: data-out/products.xml, root: products, row: product}
