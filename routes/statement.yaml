description: Read a pipe-delimited bank statement that has a title block and a totals line
# The delimiter, the title block, the empty row and the spellings of dates and amounts need no option.
from:
  csv: data-in/statement.txt
  skip-last: 1
  trim: true
  nulls: ["--"]
  columns: {交易日期: date, 金额: decimal}
to: {csv: data-out/statement.csv}
