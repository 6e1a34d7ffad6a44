description: Turn a timesheet's "Mon=8; Tue=7.5" entries into a column for each day
from: {csv: data-in/timesheet.csv}
steps:
  - explode: {column: entries, separator: ";", trim: true}
  - split: {column: entries, separator: "=", into: [day, hours]}
  - pivot: {by: [employee], key: day, value: hours, aggregate: sum}
  - sort: {by: [employee], collate: zh}
to: {csv: data-out/hours-by-day.csv}
