// The script of a saved report: draw the data that it carries.

import { byId, embedded } from "../view/common/dom.js";
import { mount } from "../view/mount.js";

mount(byId("page"), embedded("report-data"));
