samovar: [check, --offline, route.yaml]
exit: 2
says: ['route.yaml:3', 'a value is missing', 'route.yaml:4', 'Did you mean "upper"?']
