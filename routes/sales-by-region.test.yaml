an order counts once, in its customer's region:
  given:
    from: |
      order,customer,amount
      1,C-001,10.50
      1,C-001,10.50
      2,c-001,4.50
      3,C-999,5.00
    lookup:
      - {id: C-001, region: 华东}
  expect:
    to: |
      region,orders,sales,percent
      华东,2,15.00,75.0
      unknown,1,5.00,25.0
  counts:
    dedup: {dropped: 1}

an amount that is no number stops the run:
  given:
    from: [{order: 1, customer: C-001, amount: ten}]
  error: '"ten" is not a number'
