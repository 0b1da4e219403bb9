# Pass it with --config, or name it in SECONDREAD_CONFIG. Every setting may be left out.
judge:
  name: rules
eval:
  thresholds:
    coverage:
      min_ratio: 0.6
    grounding:
      max_issues: 3
norms:
  low_confidence: 0.7
