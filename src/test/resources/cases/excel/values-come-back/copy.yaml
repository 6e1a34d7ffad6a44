from: {excel: new.xlsx}
to: {excel: old.xls}
