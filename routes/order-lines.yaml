description: Turn nested JSON orders into a line for each item
from:
  json: data-in/web-orders.json
  path: $.orders[*]
  fields: {order_id: $.id, customer: $.customer.name, city: $.customer.city, items: $.items}
  trim: true
steps:
  - parse-json: {column: items, fields: {sku: $.sku, quantity: $.qty, price: $.price}}
  - drop: [items]
  - drop-missing: [sku]
  - set: {amount: quantity * price}
to: {json: data-out/order-lines.jsonl}
