- files:
    out.xml: |
      <?xml version="1.0" encoding="UTF-8"?>
      <list>
        <item><_x0032__x0020_b>&lt;a&gt;&amp;"b"&#13;
      </_x0032__x0020_b><名称>007</名称><a_x003A__x005F_x0020_/></item>
      </list>
- samovar: [run, back.yaml]
  files: {out.csv: "2 b,名称,a:_x0020_\n\"<a>&\"\"b\"\"\r\n\",007,\n"}
