# One journey. The driver repeats it by adding aliases.
app: {static: app}
signIn: [{visit: /login}, {fill: {Email: $email, Password: $password}}, {click: Sign in}]
roles:
  shopper: {email: shopper@example.test, password: shopper-demo-pass}
journeys:
  journey 1: &journey
    as: shopper
    steps:
      - {click: Catalogue, tools: [search_items]}
      - {click: Orders, tools: [list_orders, track_order]}
      - {click: Home, tools: []}
      - {click: Profile, tools: [get_profile]}
      - {click: Help, tools: []}
      - {click: Cart, tools: [add_item, get_cart, remove_item]}
      - {call: add_item, with: {item: Item 1}, expect: {result: {count: 1}}}
      - {call: add_item, with: {item: Item 2}, expect: {result: {count: 2}}}
      - {call: get_cart, expect: {result: {count: 2}, page: {testid=count: 2}}}
