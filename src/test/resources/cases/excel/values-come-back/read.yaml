from: {excel: old.xls}
to: {csv: out.csv}
