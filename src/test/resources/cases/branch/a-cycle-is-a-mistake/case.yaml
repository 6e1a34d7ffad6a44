samovar: [check, route.yaml]
exit: 2
says: ['route.yaml:', one, other]
