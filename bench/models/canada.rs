//! The border of Canada as GeoJSON: almost nothing but 17-digit floats.

model! {
    struct Canada {
        #[name = "type"]
        kind: String,
        features: Vec<Feature>,
    }

    struct Feature {
        #[name = "type"]
        kind: String,
        properties: Properties,
        geometry: Geometry,
    }

    struct Properties {
        name: String,
    }

    struct Geometry {
        #[name = "type"]
        kind: String,
        coordinates: Vec<Vec<[f64; 2]>>,
    }
}
