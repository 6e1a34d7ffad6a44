from: {csv: in.csv}
to: {excel: new.xlsx}
