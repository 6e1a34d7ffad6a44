from: {xml: out.xml}
to: {csv: out.csv}
