mod corpus;
mod damage;
mod headers;
mod payloads;
mod properties;
mod samples;
mod structs;
mod whole;
