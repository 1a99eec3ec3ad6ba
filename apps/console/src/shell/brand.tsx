const ICON = new URL('icon.svg', import.meta.url).href;

export const Brand = () => (
  <div class="brand">
    <img src={ICON} alt="" width={28} height={28} />
    Fleetcard
  </div>
);
