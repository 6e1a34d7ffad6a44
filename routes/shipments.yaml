description: Keep one platform's shipments, and write their epoch times as dates
params: {platform: TAOBAO}
from: {csv: data-in/shipments.tsv}
steps:
  - filter: platform = :platform
  - set: {sent: "format_date(from_epoch_millis(sent), 'yyyy-MM-dd HH:mm:ss')"}
to: {csv: data-out/shipments.csv}
