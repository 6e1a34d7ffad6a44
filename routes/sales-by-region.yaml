description: Give each order its customer's region, and total the orders by region
from: {csv: data-in/shop-orders.csv}
steps:
  - dedup: [order]
  - lookup:
      from: {csv: data-in/shop-customers.csv}
      match: {customer: id}
      ignore: [case, spaces, width]
      take: [region]
      default: {region: unknown}
  - group: {by: [region], compute: {orders: count(*), sales: sum(amount)}}
  - window: {compute: {percent: "round(100 * sales / sum(sales), 1)"}}
  - sort: [sales desc]
to: {csv: data-out/sales-by-region.csv}
