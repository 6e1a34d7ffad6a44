each kind of order goes its own way:
  given:
    from: |
      order,amount
      1,999.99
      1,999.99
      2,
      3,1000
  expect:
    ordinary: [{order: 1, amount: 999.99}]
    large: [{order: 3, amount: 1000}]
    data-out/orders/to-check.csv: |
      order,amount
      1,999.99
      2,

the largest order comes first for approval:
  given:
    from: {file: data-in/shop-orders.csv}
  expect:
    for-approval: {rows: [{order: 1007}, {order: 1003}], more-columns: true}
