exit: 2
says: ['route.yaml:3', 'lacks name', 'also has city', 'ragged']
absent: [out.csv]
