//! The headless host, through the `Engine` traits.

mod suite {
    mod corpus;
    mod files;
    mod levels;
    mod projects;
    mod scratch;
    mod support;
}
