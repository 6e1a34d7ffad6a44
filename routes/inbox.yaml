description: Turn each CSV file that is dropped into data-in/inbox into a workbook without duplicates
trigger: watch
from: {csv: data-in/inbox/*.csv, trim: true}
steps:
  - dedup: all
to: {excel: "data-out/${file.stem}.xlsx"}
on-error: {reject: data-out/inbox-rejects.csv}
