import { datePicker, filterBox, more, rangePicker } from './controls.js';
import { h } from './dom.js';
import { alertList, incidentList } from './findings.js';
import { plural } from './format.js';
import { empty, section } from './parts.js';
import { route, zoom } from './route.js';

export function incidentsView({ incidents, alerts, nowMs, loading }) {
  const hour = Math.ceil(nowMs / 36e5) * 36e5;
  return {
    title: 'Incidents',
    content: [
      h('header.page-head', h('h1', 'Incidents'), h('p.meta', `${plural(incidents.total, 'incident')}. Alerts of one rule in one service, at most 5 minutes apart, are one incident.`)),
      h('div.toolbar', filterBox('Service, instance or rule'), datePicker(zoom() ?? [hour - 864e5, hour]), rangePicker(['1h', '6h', '24h', 'all'], route().last ?? 'all')),
      h('section', incidents.total ? incidentList(incidents.items, { nowMs })
        : !loading && empty('No incidents', route().q || route().last || zoom() ? 'None matches this filter and range.' : 'No rule has raised an alert in the last 7 days.'), more(incidents)),
      alerts.total > 0 && section('Latest alerts', null, alertList(alerts.items), more(alerts)),
    ],
  };
}
