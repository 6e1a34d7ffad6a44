samovar: [profile, in.csv]
prints: |
  in.csv: 3 rows, 3 columns, 0 duplicate rows

  column  type     missing  distinct  least  greatest  histogram
  姓名    text           0         3  Ada    王芳
  城市    text           0         2  Oslo   上海
  age     integer        0         3  28     30        █ █

  column  commonest values
  城市    上海 (2)

  column  findings
  age     1 null spelt "N/A"

  For a route that cleans this file, give it to  samovar init
