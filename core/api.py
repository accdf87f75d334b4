from session_analyzer.core.runtime import to_json
