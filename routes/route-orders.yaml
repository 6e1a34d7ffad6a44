description: Send repeated, incomplete, large and ordinary orders to different files
flows:
  ordinary:
    from: {csv: data-in/shop-orders.csv}
    steps:
      - dedup: {by: [order], else: repeated}
      - drop-missing: {columns: [amount], else: incomplete}
      - filter: {where: amount < 1000, else: large}
    to: {csv: data-out/orders/ordinary.csv}
  for-approval:
    from: {stream: large}
    steps:
      - sort: [amount desc]
    to: {csv: data-out/orders/for-approval.csv}
  to-check:
    from: {stream: repeated}
    steps:
      - union: {stream: incomplete}
    to: {csv: data-out/orders/to-check.csv}
