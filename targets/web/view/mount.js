export function mount(element, report) { element.textContent = report.sessions[0].title; }
