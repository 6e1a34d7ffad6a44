description: Fill a missing score with its class's mean, and a missing subject with the commonest
from: {csv: data-in/scores.csv, nulls: [NA], columns: {成绩: decimal}}
steps:
  - fill:
      成绩: {stat: mean, by: [班级]}
      选修课: {stat: mode}
to: {csv: data-out/scores.csv}
