description: Gather the sheets of a workbook, with its titles, merged cells and totals, into a report of two sheets
flows:
  sales:
    from: {excel: data-in/branch-sales.xlsx, sheet: "*", skip-last: 1, nulls: ["#N/A"], origin: {sheet: 分店}}
    steps:
      - drop-missing: [金额]
    to: {excel: data-out/branch-sales.xlsx, sheet: 明细, formats: {金额: "#,##0.00", 日期: yyyy年M月d日}}
  totals:
    from: {stream: sales}
    steps:
      - group: {by: [分店, 销售员], compute: {金额: sum(金额)}}
    to: {excel: data-out/branch-sales.xlsx, sheet: 汇总, formats: {金额: "#,##0.00"}}
