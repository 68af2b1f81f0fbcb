# What the docs' replay refers to. The folder app has the files that their other contracts name.
version: 1
app: {url: "http://localhost:3000"}
signIn: [{visit: /login}]
roles: {traveler: {}}
pages:
  trip: {path: /trips/$id, tools: [prepare_trip_review]}
workflows:
  trip:
    as: traveler
    page: trip
    create: [{click: New trip draft}]
    leave: [{click: Trips}]
    prepare: {call: prepare_trip_review, request: POST /api/trips/$id/validate}
