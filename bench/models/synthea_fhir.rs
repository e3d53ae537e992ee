//! A patient's health record in FHIR: every field is optional, and one wide struct holds every kind of resource.
//!
//! In the file, `name`, `type` and `total` are arrays in some resources and not in others. The input puts those
//! arrays under `names`, `types` and `totals`, so that this row does not also measure untagged enums.

#![allow(non_snake_case, reason = "the fields have their JSON names")]

all_optional! {
    struct Bundle { resourceType: String, #[name = "type"] kind: String, entry: Vec<Entry>, }
    struct Entry { fullUrl: String, resource: Resource, request: Request, }
    struct Request { method: String, url: String, }

    struct Resource {
        resourceType: String, id: String, text: Narrative, extension: Vec<Extension>, contained: Vec<Contained>,
        identifier: Vec<Identifier>, active: bool, status: String, clinicalStatus: Concept,
        verificationStatus: Concept, lifecycleStatus: String, achievementStatus: Concept, intent: String,
        class: Coding, #[name = "type"] kind: Concept, types: Vec<Concept>, #[name = "use"] purpose: String,
        name: String, names: Vec<HumanName>, telecom: Vec<Identifier>, gender: String, birthDate: String,
        deceasedDateTime: String, address: Vec<Address>, maritalStatus: Concept, multipleBirthBoolean: bool,
        communication: Vec<Communication>, category: Vec<Concept>, code: Concept, description: Concept,
        medicationCodeableConcept: Concept, vaccineCode: Concept, subject: Reference, patient: Reference,
        encounter: Reference, participant: Vec<Participant>, period: Period, billablePeriod: Period,
        performedPeriod: Period, onsetDateTime: String, abatementDateTime: String, recordedDate: String,
        effectiveDateTime: String, occurrenceDateTime: String, issued: String, authoredOn: String,
        started: String, created: String, primarySource: bool, insurer: Reference, provider: Reference,
        requester: Reference, priority: Concept, prescription: Reference, referral: Reference, claim: Reference,
        outcome: String, careTeam: Vec<CareTeam>, supportingInfo: Vec<SupportingInfo>, diagnosis: Vec<Diagnosis>,
        procedure: Vec<Procedure>, insurance: Vec<Insurance>, item: Vec<Item>, total: Money, totals: Vec<Charge>,
        payment: Charge, reasonCode: Vec<Concept>, reasonReference: Vec<Reference>, serviceProvider: Reference,
        managingOrganization: Vec<Reference>, addresses: Vec<Reference>, goal: Vec<Reference>,
        activity: Vec<Activity>, valueQuantity: Quantity, valueCodeableConcept: Concept,
        component: Vec<Component>, result: Vec<Reference>, dosageInstruction: Vec<Dosage>, numberOfSeries: u32,
        numberOfInstances: u32, series: Vec<Series>,
    }

    struct Coding { system: String, code: String, display: String, }
    struct Concept { coding: Vec<Coding>, text: String, }
    struct Reference { reference: String, display: String, }
    struct Period { start: String, end: String, }
    struct Money { value: f64, currency: String, }
    struct Quantity { value: f64, unit: String, system: String, code: String, }
    struct Narrative { status: String, div: String, }
    struct Extension {
        url: String, extension: Vec<Extension>, valueCoding: Coding, valueString: String, valueCode: String,
        valueAddress: Address, valueDecimal: f64,
    }
    struct Identifier {
        #[name = "type"] kind: Concept, system: String, value: String, #[name = "use"] purpose: String,
    }
    struct HumanName { #[name = "use"] purpose: String, family: String, given: Vec<String>, prefix: Vec<String>, }
    struct Address {
        extension: Vec<Extension>, line: Vec<String>, city: String, state: String, postalCode: String,
        country: String,
    }
    struct Communication { language: Concept, }
    struct Participant { individual: Reference, role: Vec<Concept>, member: Reference, }
    struct Contained {
        resourceType: String, id: String, status: String, intent: String, subject: Reference,
        requester: Reference, performer: Vec<Reference>, #[name = "type"] kind: Concept, beneficiary: Reference,
        payor: Vec<Reference>,
    }
    struct CareTeam { sequence: u32, provider: Reference, role: Concept, reference: String, }
    struct SupportingInfo { sequence: u32, category: Concept, valueReference: Reference, }
    struct Diagnosis { sequence: u32, diagnosisReference: Reference, types: Vec<Concept>, }
    struct Procedure { sequence: u32, procedureReference: Reference, }
    struct Insurance { sequence: u32, focal: bool, coverage: Reference, }
    struct Item {
        sequence: u32, diagnosisSequence: Vec<u32>, procedureSequence: Vec<u32>, informationSequence: Vec<u32>,
        category: Concept, productOrService: Concept, servicedPeriod: Period, locationCodeableConcept: Concept,
        encounter: Vec<Reference>, net: Money, adjudication: Vec<Charge>,
    }
    struct Charge { category: Concept, amount: Money, }
    struct Activity { detail: Detail, }
    struct Detail { code: Concept, status: String, location: Reference, }
    struct Component { code: Concept, valueQuantity: Quantity, }
    struct Dosage { sequence: u32, timing: Timing, asNeededBoolean: bool, doseAndRate: Vec<Dose>, }
    struct Timing { repeat: Repeat, }
    struct Repeat { frequency: u32, period: f64, periodUnit: String, }
    struct Dose { #[name = "type"] kind: Concept, doseQuantity: Quantity, }
    struct Series {
        uid: String, number: u32, modality: Coding, numberOfInstances: u32, bodySite: Coding, started: String,
        instance: Vec<Instance>,
    }
    struct Instance { uid: String, sopClass: Coding, number: u32, title: String, }
}
