//! A product listing of 72 optional fields, of which each item has a few.

macro_rules! listing {
    ($($field:ident: $type:ident,)*) => {
        all_optional! { struct Listing { $($field: $type,)* } }

        /// Each field's name and type.
        #[allow(dead_code, reason = "only the generator of inputs needs it")]
        pub const FIELDS: &[(&str, &str)] = &[$((stringify!($field), stringify!($type))),*];
    };
}

listing! {
    id: u64, sku: String, title: String, subtitle: String, brand: String, model: String, barcode: u64,
    category: String, condition: String, price: f64, list_price: f64, currency: String, taxable: bool,
    tax_code: String, discount: f64, stock: u32, reserved: u32, backorder: bool, min_order: u32, max_order: u32,
    weight: f64, width: f64, height: f64, depth: f64, colour: String, material: String, size: String,
    pattern: String, fragile: bool, hazardous: bool, perishable: bool, shelf_life_days: u32, origin: String,
    warehouse: String, aisle: u32, supplier: String, supplier_id: u64, lead_time_days: u32, carrier: String,
    free_shipping: bool, shipping_cost: f64, returnable: bool, return_days: u32, warranty_months: u32,
    rating: f64, review_count: u32, view_count: u64, sales_rank: u32, featured: bool, published: bool,
    archived: bool, created_at: u64, updated_at: u64, published_at: u64, created_by: String, updated_by: String,
    slug: String, locale: String, thumbnail: String, video: String, age_limit: u32, voltage: u32, wattage: u32,
    battery_included: bool, energy_class: String, season: String, collection: String, gift_wrap: bool,
    bundle_id: u64, parent_id: u64, revision: u32, notes: String,
}
