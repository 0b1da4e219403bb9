"""The Assess page and its memo. Users' text reaches both through templates that escape it."""
