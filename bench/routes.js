// What the Playwright and Puppeteer journeys share. The contracts beside this file say the same.
export const shopRoutes = {
  Catalogue: ["search_items"],
  Orders: ["list_orders", "track_order"],
  Home: [],
  Profile: ["get_profile"],
  Help: [],
  Cart: ["add_item", "get_cart", "remove_item"],
};
export const tripTools = ["get_trip_draft", "prepare_trip_review", "recheck_trip_update", "update_trip_draft", "validate_trip_draft"];
export const patch = { destination: "JFK", departureDate: "2026-11-25", returnDate: "2026-11-27", cabin: "business", purpose: "Workshop" };
