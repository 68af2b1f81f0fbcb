version: 1
x-reads: &reads {call: get_trip_draft, with: {draftId: $id}}
app:
  start: npm run serve -- --port $PORT
  ready: /healthz
  env: {APP_NOW: $now, DB: $database, LISTEN: $port, KEY: $env.APP_KEY, LEVEL: 007}
  background: [get /api/poll]
clock: {now: 2026-10-14T19:00:00Z, timeZone: America/Los_Angeles}
timeouts: {call: 6s}
database:
  engine: postgres
  image: postgres:17
  setup: my schema.sql
  ignore: [logins]
results: {refusal: $.error.code}

signIn:
  - visit: /login
  - fill: {Email: $email, Password: $password}
  - click: Sign in
signOut: [{click: Sign out}]
roles:
  traveler: {email: zoé@example.test, password: 1.10}
  observer: {email: observer@example.test, password: $env.OBSERVER_PASSWORD}

pages: #routes
  trips: {path: /trips?tab=all, tools: []}
  trip:
    path: /trips/$id
    ready: testid=trip-$id
    tools:
      traveler: [get_trip_draft, update_trip_draft]
      observer: []

flows:
  new trip:
    - {visit: /trips, at: trips}
    - {click: New trip draft, at: trip}

journeys:
  préparer:
    as: [traveler, observer]
    show: yes
    steps:
      - use: new trip
      - fill: {Code: 007, Price: 1.10, Date: 2026-11-25, Answer: yes, Urgent: true, Seats: [1, b]}
      - <<: *reads
        with: {draftId: $trip.id, share: .5}
        within: 2s
        save: {policy: $.policyVersion, title: testid=title}
        expect:
          result: {revision: {$gte: $policy}, day: 2026-11-25}
          page: {testid=policy: $policy}
          shows: Review
          sql:
            query: |
              select status from trips
              where id = $id
            rows: [{status: draft}]
          agree:
            status: {tool: $.status, equals: null}
          unchanged: yes
      - hold: POST /api/trips/$id
      - {call: update_trip_draft, pending: true}
      - release
      - {await: update_trip_draft, expect: {refused: yes, result: null}}
      - back:
      - {reload: true, tools: []}
      - signOut
  visitor:
    steps: [{visit: /}]
