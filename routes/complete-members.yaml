description: Put the members who have a name and an ID number into a workbook
from: {csv: data-in/members.csv, columns: {入会日期: date}}
steps:
  - drop-missing: [姓名, 身份证号]
to: {excel: data-out/members.xlsx, sheet: 会员}
