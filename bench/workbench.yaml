# One journey. The driver repeats it by adding aliases.
app: {start: ../bin/tripworkbench, ready: /healthz, env: {APP_NOW: "2026-10-14T19:00:00Z"}}
database: {engine: sqlite, ignore: [logins]}
signIn: [{visit: /login}, {fill: {Email: $email, Password: $password}}, {click: Sign in}]
roles:
  traveler: {email: traveler@example.test, password: traveler-demo-pass}
pages:
  trip:
    path: /trips/$id
    tools: [get_trip_draft, prepare_trip_review, recheck_trip_update, update_trip_draft, validate_trip_draft]
journeys:
  journey 1: &journey
    as: traveler
    steps:
      - {click: Events, tools: []}
      - {click: Trips, tools: []}
      - {click: New trip draft, at: trip}
      - call: update_trip_draft
        with:
          draftId: $id
          expectedRevision: 1
          commandId: $uuid
          patch: {destination: JFK, departureDate: 2026-11-25, returnDate: 2026-11-27, cabin: business, purpose: Workshop}
        expect: {result: {revision: 2}}
      - call: prepare_trip_review
        with: {draftId: $id, expectedRevision: 2}
        expect:
          result: {submitted: false}
          page: {testid=finding-code: PREMIUM_CABIN}
          sql:
            - {query: "select revision, status from trips where id = $id", rows: [{revision: 2, status: draft}]}
            - {query: select * from trip_submissions where trip_id = $id, rows: []}
      - {click: Trips, tools: []}
