//! A concert catalogue: small structs of integers, and maps, deeply indented.

use std::collections::BTreeMap;

pub type Names = BTreeMap<String, String>;

model! {
    struct Catalog {
        #[name = "areaNames"]
        area_names: Names,
        #[name = "audienceSubCategoryNames"]
        audience_sub_category_names: Names,
        #[name = "blockNames"]
        block_names: Names,
        events: BTreeMap<String, Event>,
        performances: Vec<Performance>,
        #[name = "seatCategoryNames"]
        seat_category_names: Names,
        #[name = "subTopicNames"]
        sub_topic_names: Names,
        #[name = "subjectNames"]
        subject_names: Names,
        #[name = "topicNames"]
        topic_names: Names,
        #[name = "topicSubTopics"]
        topic_sub_topics: BTreeMap<String, Vec<u32>>,
        #[name = "venueNames"]
        venue_names: Names,
    }

    struct Event {
        description: Option<String>,
        id: u32,
        logo: Option<String>,
        name: String,
        #[name = "subTopicIds"]
        sub_topic_ids: Vec<u32>,
        #[name = "subjectCode"]
        subject_code: Option<String>,
        subtitle: Option<String>,
        #[name = "topicIds"]
        topic_ids: Vec<u32>,
    }

    struct Performance {
        #[name = "eventId"]
        event_id: u32,
        id: u32,
        logo: Option<String>,
        name: Option<String>,
        prices: Vec<Price>,
        #[name = "seatCategories"]
        seat_categories: Vec<SeatCategory>,
        #[name = "seatMapImage"]
        seat_map_image: Option<String>,
        start: u64,
        #[name = "venueCode"]
        venue_code: String,
    }

    struct Price {
        amount: u32,
        #[name = "audienceSubCategoryId"]
        audience_sub_category_id: u32,
        #[name = "seatCategoryId"]
        seat_category_id: u32,
    }

    struct SeatCategory {
        areas: Vec<Area>,
        #[name = "seatCategoryId"]
        seat_category_id: u32,
    }

    struct Area {
        #[name = "areaId"]
        area_id: u32,
        #[name = "blockIds"]
        block_ids: Vec<u32>,
    }
}
